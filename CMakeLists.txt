cmake_minimum_required(VERSION 3.25)
project(lockstep VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Kokkos kernels that give the same bits on every backend")

option(LOCKSTEP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUILD_BENCHMARKS "Offer the `benchmarks` target" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_ENABLE_MPI "Build lockstep::mpi if there is an MPI" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUNDLE "Build missing dependencies from the distribution's source packages" OFF)
option(LOCKSTEP_REQUIRE_CUDA "Insist on a Kokkos with Cuda, and enable it in a bundled one" OFF)
option(LOCKSTEP_WARNINGS_AS_ERRORS "Fail on a compiler warning in lockstep's own code" OFF)
set(LOCKSTEP_VECTOR_FLAGS "" CACHE STRING
    "Instruction set flags for lockstep and all that links it, such as -march=native")
set(LOCKSTEP_BUNDLED_KOKKOS_OPTIONS "" CACHE STRING "Further CMake options for a bundled Kokkos")
set(LOCKSTEP_CUDA_ARCH "" CACHE STRING
    "Compute capability of a bundled Kokkos; by default the first GPU's, or 90 without a GPU")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/TypeLists.cmake)
include(cmake/Warnings.cmake)

add_subdirectory(src)
include(cmake/Install.cmake)

if(LOCKSTEP_BUILD_TESTS OR LOCKSTEP_BUILD_BENCHMARKS)
  add_subdirectory(unit_test/reference EXCLUDE_FROM_ALL)
endif()
if(LOCKSTEP_BUILD_TESTS)
  enable_testing()
  include(cmake/Testing.cmake)
  add_subdirectory(unit_test)
endif()
if(LOCKSTEP_BUILD_EXAMPLES)
  add_subdirectory(example)
endif()
if(LOCKSTEP_BUILD_BENCHMARKS)
  add_subdirectory(perf_test EXCLUDE_FROM_ALL)
endif()
