# Builds and runs a project that uses lockstep, in each of the ways that the docs offer.
string(REPLACE ";" "$<SEMICOLON>" devices "${Kokkos_DEVICES}")
foreach(way install subdirectory fetch)
  add_test(NAME package.${way} COMMAND "${CMAKE_COMMAND}" -DWAY=${way}
           "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBINARY=${PROJECT_BINARY_DIR}"
           "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${way}" "-DGENERATOR=${CMAKE_GENERATOR}"
           "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DVECTOR_FLAGS=${LOCKSTEP_VECTOR_FLAGS}"
           "-DKOKKOS_DIR=${Kokkos_DIR}" "-DKOKKOS_KERNELS_DIR=${KokkosKernels_DIR}"
           "-DKOKKOS_VERSION=${Kokkos_VERSION}" "-DKOKKOS_DEVICES=${devices}"
           "-DLAUNCHER=${lockstep_launcher}" -DWITH_MPI=${lockstep_has_mpi}
           -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
  set_tests_properties(package.${way} PROPERTIES LABELS package SKIP_REGULAR_EXPRESSION "Skipped:"
                       TIMEOUT 3600 ENVIRONMENT OMP_PROC_BIND=false)
endforeach()
