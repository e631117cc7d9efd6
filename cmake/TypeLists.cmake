# The one list of backends and types. It becomes the macros of <lockstep/core/type_lists.hpp>,
# which drive the library's instantiations, the tests, the examples and the benchmarks.

# name | Kokkos device | execution space | memory space
set(lockstep_known_backends
    "serial|SERIAL|Kokkos::Serial|Kokkos::HostSpace"
    "openmp|OPENMP|Kokkos::OpenMP|Kokkos::HostSpace"
    "cuda|CUDA|Kokkos::Cuda|Kokkos::CudaSpace"
    "cuda_uvm|CUDA|Kokkos::Cuda|Kokkos::CudaUVMSpace")
set(lockstep_reals float double)
set(lockstep_scalars ${lockstep_reals} "Kokkos::complex<float>" "Kokkos::complex<double>")
set(lockstep_index_pairs "int, int" "int, std::size_t" "std::int64_t, std::size_t")
set(lockstep_samples
    std::int8_t std::uint8_t std::int16_t std::uint16_t std::int32_t std::uint32_t
    std::int64_t std::uint64_t ${lockstep_reals})

set(lockstep_backends "")
set(lockstep_absent_backends "")
set(lockstep_devices "")
set(lockstep_execution_spaces "")
foreach(row IN LISTS lockstep_known_backends)
  string(REPLACE "|" ";" row "${row}")
  list(POP_FRONT row name device execution_space memory_space)
  if(Kokkos_ENABLE_${device})
    list(APPEND lockstep_backends ${name})
    list(APPEND lockstep_devices "${name}, ${execution_space}, ${memory_space}")
    list(APPEND lockstep_execution_spaces ${execution_space})
  else()
    list(APPEND lockstep_absent_backends ${name})
  endif()
endforeach()
list(REMOVE_DUPLICATES lockstep_execution_spaces)

foreach(name devices execution_spaces reals scalars index_pairs samples)
  list(TRANSFORM lockstep_${name} REPLACE "^.+$" "F(__VA_ARGS__, \\0)" OUTPUT_VARIABLE calls)
  list(JOIN calls " " lockstep_${name}_calls)
endforeach()
configure_file(src/lockstep/core/type_lists.hpp.in include/lockstep/core/type_lists.hpp @ONLY)
