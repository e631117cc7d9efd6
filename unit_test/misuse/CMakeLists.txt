add_library(lockstep_mistakes OBJECT EXCLUDE_FROM_ALL mistakes.cpp)
target_link_libraries(lockstep_mistakes PRIVATE lockstep)
target_compile_options(lockstep_mistakes PRIVATE $<$<CXX_COMPILER_ID:Clang>:-ferror-limit=0>)
# It is not for other tools to read.
set_target_properties(lockstep_mistakes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_test(NAME misuse COMMAND "${CMAKE_COMMAND}" "-DBINARY=${PROJECT_BINARY_DIR}"
         "-DCOMPILER_ID=${Kokkos_CXX_COMPILER_ID}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
set_tests_properties(misuse PROPERTIES LABELS interface RESOURCE_LOCK build)
