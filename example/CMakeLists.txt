foreach(name track_fit sparse_solve newton)
  add_executable(lockstep_${name} ${name}.cpp)
  # strict_fp makes the examples' own arithmetic, too, the same on every backend.
  target_link_libraries(lockstep_${name} PRIVATE lockstep::strict_fp)
  set_target_properties(lockstep_${name} PROPERTIES OUTPUT_NAME ${name})
  lockstep_warn(lockstep_${name})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  # Where there is no GPU, a Cuda build says so and carries on.
  add_custom_target(demo USES_TERMINAL VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DLAUNCHER=${lockstep_launcher}"
            "-DPROGRAMS=$<TARGET_FILE:lockstep_track_fit>$<SEMICOLON>$<TARGET_FILE:lockstep_sparse_solve>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/run_demo.cmake")
  add_dependencies(demo lockstep_track_fit lockstep_sparse_solve)
endif()

if(LOCKSTEP_BUILD_TESTS)
  lockstep_add_test(example.track_fit example "$<TARGET_FILE:lockstep_track_fit>")
  lockstep_add_test(example.newton example "$<TARGET_FILE:lockstep_newton>")
  lockstep_add_test(example.sparse_solve example "$<TARGET_FILE:lockstep_sparse_solve>")
  add_test(NAME example.sparse_solve.public_data
           COMMAND "${CMAKE_COMMAND}" "-DLAUNCHER=${lockstep_launcher}"
                   "-DPROGRAM=$<TARGET_FILE:lockstep_sparse_solve>"
                   -P "${PROJECT_SOURCE_DIR}/unit_test/sparse/check_example.cmake")
  set_tests_properties(example.sparse_solve.public_data PROPERTIES LABELS example
                       SKIP_REGULAR_EXPRESSION "Skipped:" RESOURCE_LOCK gpu
                       WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()

if(lockstep_has_mpi)
  add_executable(lockstep_block_jacobi block_jacobi.cpp)
  target_link_libraries(lockstep_block_jacobi PRIVATE lockstep::mpi)
  set_target_properties(lockstep_block_jacobi PROPERTIES OUTPUT_NAME block_jacobi)
  lockstep_warn(lockstep_block_jacobi)
  if(LOCKSTEP_BUILD_TESTS)
    lockstep_add_mpi_test(example.block_jacobi 3 "$<TARGET_FILE:lockstep_block_jacobi>")
  endif()
endif()
