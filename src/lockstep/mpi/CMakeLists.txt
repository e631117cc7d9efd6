add_library(lockstep_mpi agree.cpp host_coloring.cpp local_greedy.cpp post.cpp subgraph.cpp totals.cpp)
add_library(lockstep::mpi ALIAS lockstep_mpi)
set_target_properties(lockstep_mpi PROPERTIES EXPORT_NAME mpi POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lockstep_mpi PUBLIC lockstep MPI::MPI_CXX)
# The C++ bindings have left the standard, and do not compile without warnings.
target_compile_definitions(lockstep_mpi PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
lockstep_warn(lockstep_mpi)
