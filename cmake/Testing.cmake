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

function(lockstep_add_mpi_test name ranks)
  lockstep_add_test(${name} mpi "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                    ${MPIEXEC_PREFLAGS} ${ARGN})
  # Unless told, Open MPI refuses root, as in a container, and more ranks than cores.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
               OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
               OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1
               PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
  # Nor does it free all that it allocates.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  set_tests_properties(${name} PROPERTIES PROCESSORS ${ranks} TIMEOUT 300)
endfunction()
