add_library(lockstep_harness STATIC harness/harness.cpp)
target_include_directories(lockstep_harness PUBLIC .)
target_link_libraries(lockstep_harness PUBLIC lockstep lockstep_reference benchmark::benchmark)
lockstep_warn(lockstep_harness)

add_custom_target(benchmarks)
foreach(family dense histogram math sparse)
  add_executable(lockstep_bench_${family} ${family}.cpp)
  target_link_libraries(lockstep_bench_${family} PRIVATE lockstep_harness)
  lockstep_warn(lockstep_bench_${family})
  add_dependencies(benchmarks lockstep_bench_${family})
endforeach()
target_sources(lockstep_bench_sparse PRIVATE
  harness/sparse_matrices.cpp sparse_coloring.cpp sparse_ilu.cpp sparse_solution.cpp)

if(lockstep_has_mpi)
  add_executable(lockstep_bench_mpi mpi.cpp harness/sparse_matrices.cpp)
  target_include_directories(lockstep_bench_mpi PRIVATE .)
  target_link_libraries(lockstep_bench_mpi PRIVATE lockstep::mpi lockstep_reference)
  lockstep_warn(lockstep_bench_mpi)
  add_dependencies(benchmarks lockstep_bench_mpi)
endif()

add_subdirectory(peers)
