# Debian's binary packages name Kokkos Kernels' target after Trilinos, and give Kokkos' target a
# wrong include folder.
if(TARGET trilinos_kokkoskernels AND NOT TARGET Kokkos::kokkoskernels)
  set_target_properties(Kokkos::kokkos PROPERTIES
                        INTERFACE_INCLUDE_DIRECTORIES "${KokkosKernels_INCLUDE_DIRS}")
  add_library(Kokkos::kokkoskernels INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Kokkos::kokkoskernels INTERFACE trilinos_kokkoskernels Kokkos::kokkos)
endif()
