# The same bits under other compiler flags. This build computes results for seeded inputs, and
# programs that are compiled differently must agree with them.

add_executable(lockstep_write_expected write_expected.cpp)
target_link_libraries(lockstep_write_expected PRIVATE lockstep lockstep_reference)
lockstep_warn(lockstep_write_expected)

set(expected "${CMAKE_CURRENT_BINARY_DIR}/expected.bin")
lockstep_add_test(flags.expected flags "$<TARGET_FILE:lockstep_write_expected>" "${expected}")
set_tests_properties(flags.expected PROPERTIES FIXTURES_SETUP expected)

if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  add_executable(lockstep_fast_math_on_gpu on_gpu.cpp)
  target_link_libraries(lockstep_fast_math_on_gpu PRIVATE lockstep lockstep_reference)
  target_compile_options(lockstep_fast_math_on_gpu PRIVATE --use_fast_math)
  lockstep_warn(lockstep_fast_math_on_gpu)
  lockstep_add_test(flags.use_fast_math cuda "$<TARGET_FILE:lockstep_fast_math_on_gpu>" "${expected}")
  set_tests_properties(flags.use_fast_math PROPERTIES FIXTURES_REQUIRED expected)
endif()

set(LOCKSTEP_TEST_COMPILERS "" CACHE STRING
    "Compilers, such as g++;clang++, to test on x86-64 with each instruction set and set of flags")
set(flags_O0 -O0)
set(flags_O3 -O3 -ffp-contract=off)
set(flags_contract -O2 -ffp-contract=fast)
set(flags_fast_math -O3 -ffast-math)
set(level_sse2 x86-64)
set(level_avx2 x86-64-v3)
set(level_avx512 x86-64-v4)
set(includes "$<TARGET_PROPERTY:lockstep_write_expected,INCLUDE_DIRECTORIES>")
foreach(compiler IN LISTS LOCKSTEP_TEST_COMPILERS)
  foreach(isa sse2 avx2 avx512)
    foreach(flags O0 O3 contract fast_math)
      set(name ${compiler}.${isa}.${flags})
      add_test(NAME flags.${name} COMMAND "${CMAKE_COMMAND}" -DISA=${isa} "-DEXPECTED=${expected}"
               "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/${name}"
               "-DCOMPILE=${compiler};-std=c++20;-march=${level_${isa}};${flags_${flags}}"
               "-DINCLUDES=${includes}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
      set_tests_properties(flags.${name} PROPERTIES LABELS flags FIXTURES_REQUIRED expected
                           SKIP_REGULAR_EXPRESSION "Skipped:")
    endforeach()
  endforeach()
endforeach()
