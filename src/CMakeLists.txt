add_library(lockstep
  lockstep/dense/inverse_instances.cpp
  lockstep/dense/large_instances.cpp
  lockstep/dense/other_instances.cpp
  lockstep/histogram/even_rule.cpp
  lockstep/histogram/instances.cpp
  lockstep/math/instances.cpp
  lockstep/sparse/coloring/degree_orders.cpp
  lockstep/sparse/coloring/instances.cpp
  lockstep/sparse/ilu/instances.cpp
  lockstep/sparse/matrix_market/files.cpp
  lockstep/sparse/matrix_market/format.cpp
  lockstep/sparse/matrix_market/header.cpp
  lockstep/sparse/matrix_market/parse.cpp
  lockstep/sparse/triangular/instances.cpp
  lockstep/core/overlap.cpp
  lockstep/core/scratch.cpp)
add_library(lockstep::lockstep ALIAS lockstep)
set_target_properties(lockstep PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(lockstep PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(lockstep PUBLIC cxx_std_17)
target_link_libraries(lockstep PUBLIC Kokkos::kokkoskernels Kokkos::kokkos)
lockstep_warn(lockstep)

# Public, because kernels for other types and for use inside a user's kernel compile from headers.
separate_arguments(vector_flags NATIVE_COMMAND "${LOCKSTEP_VECTOR_FLAGS}")
target_compile_options(lockstep PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${vector_flags}>")
if(NOT vector_flags)
  message(STATUS "LOCKSTEP_VECTOR_FLAGS is empty. Unless Kokkos or CMAKE_CXX_FLAGS names the CPU, "
                 "host kernels emulate FMA and are slow: consider -march=native.")
endif()

# For users who want their own arithmetic, too, rounded alike on every backend.
add_library(lockstep_strict_fp INTERFACE)
add_library(lockstep::strict_fp ALIAS lockstep_strict_fp)
set_target_properties(lockstep_strict_fp PROPERTIES EXPORT_NAME strict_fp)
target_link_libraries(lockstep_strict_fp INTERFACE lockstep)
target_compile_options(lockstep_strict_fp INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>")
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  target_compile_options(lockstep_strict_fp INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:--fmad=false>")
endif()

if(lockstep_has_mpi)
  add_subdirectory(lockstep/mpi)
endif()
