#pragma once

// Goes before every function template that holds a KOKKOS_LAMBDA. nvcc reaches such a lambda's host
// side through pointers that each object file has of its own and sets in that function. If one file
// inlines the function and the linker takes what it calls from another, the pointers are null.
#if defined(__NVCC__) && defined(__clang__)
#define LOCKSTEP_LAUNCHER __attribute__((noinline))
#elif defined(__NVCC__)
#define LOCKSTEP_LAUNCHER __attribute__((noinline, noclone))
#else
#define LOCKSTEP_LAUNCHER
#endif
