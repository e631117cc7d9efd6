include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/lockstep")

install(TARGETS lockstep lockstep_strict_fp EXPORT lockstepTargets)
install(EXPORT lockstepTargets NAMESPACE lockstep:: DESTINATION "${package_dir}")
if(lockstep_has_mpi)
  # An export of its own, so that a project without MPI can use the rest.
  install(TARGETS lockstep_mpi EXPORT lockstepMpiTargets)
  install(EXPORT lockstepMpiTargets NAMESPACE lockstep:: DESTINATION "${package_dir}")
endif()
install(DIRECTORY src/lockstep "${PROJECT_BINARY_DIR}/include/lockstep" TYPE INCLUDE
        FILES_MATCHING PATTERN "*.hpp")

if(lockstep_kokkos_is_bundled)
  # In a folder of its own, so that it shadows no other Kokkos under the same prefix.
  install(DIRECTORY "${lockstep_kokkos_prefix}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/lockstep"
          USE_SOURCE_PERMISSIONS)
  set(lockstep_kokkos_hints [["${CMAKE_CURRENT_LIST_DIR}/../../lockstep/kokkos" NO_DEFAULT_PATH]])
else()
  set(lockstep_kokkos_hints "\"${Kokkos_DIR}\" \"${KokkosKernels_DIR}\"")
endif()

configure_file(cmake/lockstepConfig.cmake.in package/lockstepConfig.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/lockstepConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion)
install(FILES cmake/TrilinosTargets.cmake DESTINATION "${package_dir}")
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}")
