add_library(lockstep_harness STATIC harness/harness.cpp)
target_include_directories(lockstep_harness PUBLIC . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(lockstep_harness PUBLIC lockstep lockstep_reference benchmark::benchmark)
lockstep_warn(lockstep_harness)

add_custom_target(benchmarks)
foreach(family dense histogram math sparse)
  add_executable(lockstep_bench_${family} ${family}.cpp ${family}_forms.cpp)
  target_link_libraries(lockstep_bench_${family} PRIVATE lockstep_harness)
  lockstep_warn(lockstep_bench_${family})
  add_dependencies(benchmarks lockstep_bench_${family})
endforeach()
target_sources(lockstep_bench_sparse PRIVATE
  harness/sparse_matrices.cpp sparse_coloring.cpp sparse_files.cpp sparse_ilu.cpp sparse_solution.cpp)

if(lockstep_has_mpi)
  # Apart, since nvcc would take its operator new for device code too.
  add_library(lockstep_heap STATIC harness/heap.cpp)
  target_include_directories(lockstep_heap PUBLIC .)
  lockstep_warn(lockstep_heap WITHOUT_KOKKOS)
  add_executable(lockstep_bench_mpi mpi.cpp harness/sparse_matrices.cpp)
  target_link_libraries(lockstep_bench_mpi PRIVATE lockstep::mpi lockstep_heap lockstep_reference)
  lockstep_warn(lockstep_bench_mpi)
  add_dependencies(benchmarks lockstep_bench_mpi)
endif()

add_subdirectory(peers)

# Reruns the benchmarks, and rewrites their pages in docs/measured.
add_custom_target(report USES_TERMINAL VERBATIM
  COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/report/report.py" "${CMAKE_CURRENT_BINARY_DIR}"
          $<IF:$<BOOL:${Kokkos_ENABLE_CUDA}>,Cuda,Serial$<SEMICOLON>OpenMP> COMMAND_EXPAND_LISTS)
add_dependencies(report benchmarks)
