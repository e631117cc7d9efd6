add_library(lockstep_test_main STATIC support/main.cpp)
target_link_libraries(lockstep_test_main PUBLIC lockstep lockstep_reference GTest::gtest)
lockstep_warn(lockstep_test_main)

# One program a family, with one suite a backend. HOST adds the tests that need no backend, and
# PUBLIC_DATA those that read LOCKSTEP_TEST_DATA.
function(lockstep_add_family family)
  cmake_parse_arguments(arg "HOST;PUBLIC_DATA" "" "" ${ARGN})
  set(target lockstep_test_${family})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${family}/)
  add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE lockstep_test_main)
  # Parsing Kokkos takes longer than most test files do.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  lockstep_warn(${target})

  set(run "$<TARGET_FILE:${target}>")
  if(arg_HOST)
    lockstep_add_test(${family}.host host ${run} "--gtest_filter=-*/*")
  endif()
  foreach(backend IN LISTS lockstep_backends)
    lockstep_add_test(${family}.${backend} ${backend} ${run} "--gtest_filter=*/${backend}.*-Public*")
    if(arg_PUBLIC_DATA)
      lockstep_add_test(${family}.${backend}.public_data ${backend} ${run} "--gtest_filter=Public*/${backend}.*")
    endif()
  endforeach()
  foreach(backend IN LISTS lockstep_absent_backends)
    add_test(NAME ${family}.${backend} COMMAND "${CMAKE_COMMAND}" -E echo "Kokkos lacks ${backend}")
    set_tests_properties(${family}.${backend} PROPERTIES LABELS ${backend} SKIP_REGULAR_EXPRESSION lacks)
  endforeach()
endfunction()

lockstep_add_family(core HOST overlap_test.cpp manners_test.cpp)
lockstep_add_family(dense HOST
  invert_test.cpp solve_test.cpp eigh_test.cpp in_kernel_test.cpp)
lockstep_add_family(histogram HOST bins_test.cpp histogram_test.cpp image_test.cpp
  general_test.cpp)
lockstep_add_family(math HOST PUBLIC_DATA accuracy_test.cpp views_test.cpp)
lockstep_add_family(sparse HOST PUBLIC_DATA
  coloring_test.cpp ilu_test.cpp ilu_input_test.cpp jacobian_test.cpp matrix_market_test.cpp
  preconditioner_test.cpp public_test.cpp triangular_test.cpp)

if("openmp" IN_LIST lockstep_backends)
  # Threads wait for one another, also where there are more of them than cores.
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  math(EXPR threads "2 * ${cores} + 9")
  lockstep_add_test(sparse.openmp.crowded openmp "$<TARGET_FILE:lockstep_test_sparse>"
                    "--gtest_filter=Ilu/openmp.*:Coloring/openmp.*")
  set_property(TEST sparse.openmp.crowded APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=${threads})
endif()

add_executable(lockstep_math_sweep EXCLUDE_FROM_ALL math/sweep.cpp)
target_link_libraries(lockstep_math_sweep PRIVATE lockstep lockstep_reference)
lockstep_warn(lockstep_math_sweep)

if(lockstep_has_mpi)
  add_subdirectory(mpi)
else()
  add_test(NAME mpi COMMAND "${CMAKE_COMMAND}" -E echo "This build lacks MPI")
  set_tests_properties(mpi PROPERTIES LABELS mpi SKIP_REGULAR_EXPRESSION lacks)
endif()
add_subdirectory(flags)
add_subdirectory(headers)
add_subdirectory(misuse)
add_subdirectory(manual)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  add_subdirectory(fuzz)
endif()
add_subdirectory(package)
