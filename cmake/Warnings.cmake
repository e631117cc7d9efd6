# Turns on the warnings that lockstep's own code is held to. WITHOUT_KOKKOS is for a target that
# does not link Kokkos, and so is never built by nvcc.
function(lockstep_warn target)
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow)
  if(LOCKSTEP_WARNINGS_AS_ERRORS)
    # nvcc_wrapper hands this to the host compiler; the next flag covers nvcc's own warnings.
    target_compile_options(${target} PRIVATE -Werror)
    if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA" AND NOT "WITHOUT_KOKKOS" IN_LIST ARGN)
      target_compile_options(${target} PRIVATE "SHELL:-Xcudafe --promote_warnings")
    endif()
  endif()
endfunction()
