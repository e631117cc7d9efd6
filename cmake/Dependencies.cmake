# Finds the dependencies and, if LOCKSTEP_BUNDLE is on, builds the missing ones.

include("${CMAKE_CURRENT_LIST_DIR}/SourcePackages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/BundledKokkos.cmake")

set(lockstep_kokkos_prefix "${lockstep_bundle_dir}/kokkos")
set(lockstep_tools_prefix "${lockstep_bundle_dir}/tools")

function(lockstep_stop_unless_bundling what)
  if(NOT LOCKSTEP_BUNDLE)
    message(FATAL_ERROR
      "lockstep needs ${what}, which find_package did not find. Either\n"
      "  - add the prefix of your installation to CMAKE_PREFIX_PATH, or\n"
      "  - on Debian or Ubuntu, run `cmake --preset host` or pass -DLOCKSTEP_BUNDLE=ON, to build "
      "it from the distribution's source package (no root needed).\n" ${ARGN})
  endif()
endfunction()

# A parent project may have added Kokkos as a subdirectory.
if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos QUIET GLOBAL HINTS "${lockstep_kokkos_prefix}")
endif()
if(TARGET Kokkos::kokkos AND NOT TARGET Kokkos::kokkoskernels)
  find_package(KokkosKernels QUIET GLOBAL HINTS "${lockstep_kokkos_prefix}" "${Kokkos_DIR}/..")
  include("${CMAKE_CURRENT_LIST_DIR}/TrilinosTargets.cmake")
  if(NOT TARGET Kokkos::kokkoskernels)
    message(FATAL_ERROR
      "lockstep found Kokkos in ${Kokkos_DIR}, but no Kokkos Kernels. Build one against that "
      "Kokkos and add its prefix to CMAKE_PREFIX_PATH: see docs/building.md.")
  endif()
endif()
if(NOT TARGET Kokkos::kokkos)
  lockstep_stop_unless_bundling("Kokkos and Kokkos Kernels (3.4.01 to 5.x)")
  lockstep_bundle_kokkos("${lockstep_kokkos_prefix}")
  find_package(Kokkos REQUIRED GLOBAL HINTS "${lockstep_kokkos_prefix}")
  find_package(KokkosKernels REQUIRED GLOBAL HINTS "${lockstep_kokkos_prefix}")
endif()
cmake_path(IS_PREFIX lockstep_kokkos_prefix "${Kokkos_DIR}" lockstep_kokkos_is_bundled)

if(LOCKSTEP_REQUIRE_CUDA AND NOT Kokkos_ENABLE_CUDA)
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has no Cuda backend. Point CMAKE_PREFIX_PATH "
                      "at one that has, and configure again with --fresh.")
endif()
message(STATUS "lockstep uses Kokkos ${Kokkos_VERSION} (${Kokkos_DEVICES})")

set(lockstep_has_mpi OFF)
if(LOCKSTEP_ENABLE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.0 QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    set(lockstep_has_mpi ON)
  else()
    message(STATUS "There is no MPI, so lockstep::mpi is left out")
  endif()
endif()

if(LOCKSTEP_BUILD_TESTS)
  find_package(GTest CONFIG QUIET HINTS "${lockstep_tools_prefix}")
  if(NOT GTest_FOUND)
    lockstep_stop_unless_bundling(GoogleTest "-DLOCKSTEP_BUILD_TESTS=OFF does without it.")
    lockstep_unpack(googletest source)
    lockstep_build_dependency(GoogleTest "${source}" "${lockstep_tools_prefix}" -DBUILD_GMOCK=OFF)
    find_package(GTest CONFIG REQUIRED HINTS "${lockstep_tools_prefix}")
  endif()
endif()

if(LOCKSTEP_BUILD_BENCHMARKS)
  find_package(benchmark CONFIG QUIET HINTS "${lockstep_tools_prefix}")
  if(NOT benchmark_FOUND)
    lockstep_stop_unless_bundling("Google Benchmark"
                                  "-DLOCKSTEP_BUILD_BENCHMARKS=OFF does without it.")
    lockstep_unpack(benchmark source)
    lockstep_build_dependency(GoogleBenchmark "${source}" "${lockstep_tools_prefix}"
                              -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF)
    find_package(benchmark CONFIG REQUIRED HINTS "${lockstep_tools_prefix}")
  endif()
endif()
