# Registers programs with CTest so that they skip visibly where they cannot run.

set(lockstep_skip_code 77)

# With Cuda enabled, a Kokkos program cannot even start without a GPU.
if(Kokkos_ENABLE_CUDA)
  add_executable(lockstep_if_gpu "${PROJECT_SOURCE_DIR}/unit_test/support/if_gpu.cpp")
  target_link_libraries(lockstep_if_gpu PRIVATE ${CMAKE_DL_LIBS})
  lockstep_warn(lockstep_if_gpu WITHOUT_KOKKOS)
  set(lockstep_launcher "$<TARGET_FILE:lockstep_if_gpu>")
endif()

function(lockstep_add_test name label)
  add_test(NAME ${name} COMMAND ${lockstep_launcher} ${ARGN})
  # A relative LOCKSTEP_TEST_DATA starts from the top of the source tree.
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE ${lockstep_skip_code}
                       TIMEOUT 900 ENVIRONMENT OMP_PROC_BIND=false
                       WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # Managed memory must not share the GPU with a large job.
  if(Kokkos_ENABLE_CUDA)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK gpu)
  endif()
endfunction()
