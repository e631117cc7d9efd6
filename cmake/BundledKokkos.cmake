# Builds Kokkos and Kokkos Kernels from the Trilinos source package.

function(lockstep_replace_in_file path pattern replacement)
  file(READ "${path}" text)
  string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
  file(WRITE "${path}" "${text}")
endfunction()

function(lockstep_cuda_arch result)
  set(arch "${LOCKSTEP_CUDA_ARCH}")
  if(NOT arch)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities ERROR_QUIET)
    if(capabilities MATCHES "^([0-9]+)\\.([0-9])")
      set(arch "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    else()
      set(arch 90)
    endif()
  endif()
  set(${result} ${arch} PARENT_SCOPE)
endfunction()

# Kokkos 3.4 predates Hopper and CUDA 12. Its Ampere settings suit later GPUs too.
function(lockstep_adapt_kokkos_to_cuda kokkos)
  lockstep_cuda_arch(arch)
  message(STATUS "The bundled Kokkos targets sm_${arch}")
  lockstep_replace_in_file("${kokkos}/bin/nvcc_wrapper" "sm_35" "sm_${arch}")
  lockstep_replace_in_file("${kokkos}/cmake/kokkos_arch.cmake" "sm_80" "sm_${arch}")
  lockstep_replace_in_file("${kokkos}/core/src/Cuda/Kokkos_Cuda_Half.hpp"
                           "#ifdef KOKKOS_ENABLE_CUDA" "#if 0")
  lockstep_replace_in_file("${kokkos}/core/src/Cuda/Kokkos_CudaSpace.cpp"
    "CUDA_SAFE_CALL\\(cudaMemPrefetchAsync[^;]*;"
    [[
#if CUDART_VERSION >= 13000
    const cudaMemLocation device{cudaMemLocationTypeDevice, space.cuda_device()};
    CUDA_SAFE_CALL(cudaMemPrefetchAsync(ptr, bytes, device, 0, space.cuda_stream()));
#else
    \0
#endif]])
endfunction()

function(lockstep_bundle_kokkos prefix)
  lockstep_unpack(trilinos trilinos "*/packages/kokkos" "*/packages/kokkos-kernels")
  set(kokkos "${trilinos}/packages/kokkos")
  set(backends -DKokkos_ENABLE_SERIAL=ON -DKokkos_ENABLE_OPENMP=ON)
  if(LOCKSTEP_REQUIRE_CUDA)
    find_program(LOCKSTEP_NVCC nvcc NO_DEFAULT_PATH PATHS ENV PATH)
    if(NOT LOCKSTEP_NVCC)
      message(FATAL_ERROR "Building Kokkos with Cuda needs nvcc on the PATH.")
    endif()
    lockstep_adapt_kokkos_to_cuda("${kokkos}")
    list(APPEND backends -DKokkos_ENABLE_CUDA=ON -DKokkos_ENABLE_CUDA_LAMBDA=ON
         -DKokkos_ARCH_AMPERE80=ON)
  endif()
  lockstep_build_dependency(Kokkos "${kokkos}" "${prefix}" ${backends}
                            ${LOCKSTEP_BUNDLED_KOKKOS_OPTIONS})
  lockstep_build_dependency(KokkosKernels "${trilinos}/packages/kokkos-kernels" "${prefix}"
                            "-DKokkos_DIR=${prefix}/lib/cmake/Kokkos"
                            -DKokkosKernels_ADD_DEFAULT_ETI=OFF
                            -DKokkosKernels_ENABLE_TPL_CUBLAS=OFF
                            -DKokkosKernels_ENABLE_TPL_CUSPARSE=OFF)
  # Installing lockstep redistributes both.
  file(COPY "${kokkos}/LICENSE" DESTINATION "${prefix}/share/doc/Kokkos")
  file(COPY "${trilinos}/packages/kokkos-kernels/LICENSE"
       DESTINATION "${prefix}/share/doc/KokkosKernels")
endfunction()
