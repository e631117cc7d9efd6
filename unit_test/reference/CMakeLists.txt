# The references share no code with the library, and do not link it.
add_library(lockstep_reference STATIC
  dense.cpp histogram.cpp math.cpp sparse.cpp)
target_include_directories(lockstep_reference PUBLIC ..)
target_compile_features(lockstep_reference PUBLIC cxx_std_17)
target_compile_options(lockstep_reference PRIVATE -fno-fast-math -ffp-contract=off)
lockstep_warn(lockstep_reference)
