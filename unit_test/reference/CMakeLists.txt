# The references share no code with the library, and do not link it.
add_library(lockstep_reference STATIC
  coloring.cpp dense.cpp histogram.cpp ilu.cpp math.cpp)
target_include_directories(lockstep_reference PUBLIC ..)
target_compile_features(lockstep_reference PUBLIC cxx_std_17)
target_compile_options(lockstep_reference PRIVATE -fno-fast-math -ffp-contract=off -Wno-psabi)
lockstep_warn(lockstep_reference WITHOUT_KOKKOS)
