# Fuzzes the Matrix Market reader with clang's libFuzzer, starting from the files in corpus/.
set(reader "${PROJECT_SOURCE_DIR}/src/lockstep/sparse/matrix_market")
add_executable(lockstep_fuzz matrix_market.cpp ${reader}/format.cpp ${reader}/header.cpp ${reader}/parse.cpp)
target_link_libraries(lockstep_fuzz PRIVATE lockstep)
target_compile_options(lockstep_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(lockstep_fuzz PRIVATE -fsanitize=fuzzer)
lockstep_warn(lockstep_fuzz)

# New inputs go to the first folder.
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/found")
add_test(NAME fuzz COMMAND lockstep_fuzz -seed=1 -runs=100000 -max_len=300 found
         "${CMAKE_CURRENT_SOURCE_DIR}/corpus")
set_tests_properties(fuzz PROPERTIES LABELS host)
