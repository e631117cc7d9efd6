// What kind of execution space a type is, and memory on the caller's instance.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <string>
#include <type_traits>

namespace lockstep::detail {

template <class Exec>
constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

template <class Exec>
constexpr bool is_cuda = false;
#ifdef KOKKOS_ENABLE_CUDA
template <>
inline constexpr bool is_cuda<Kokkos::Cuda> = true;
#endif

/// Whether all work given to an instance is complete when its launch returns.
template <class Exec>
constexpr bool is_synchronous = false;
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool is_synchronous<Kokkos::Serial> = true;
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template <>
inline constexpr bool is_synchronous<Kokkos::OpenMP> = true;
#endif

template <class T, class Exec>
using Array = Kokkos::View<T*, Kokkos::Device<Exec, typename Exec::memory_space>>;

/// Uninitialized, because Kokkos 3.4 would fill it on the default instance.
template <class View, class Exec>
View allocate_view(const Exec& exec, const std::string& label, std::size_t size) {
  if constexpr (std::is_same_v<Exec, typename View::execution_space>) {
    return View(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, label), size);
  } else {
    return View(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
  }
}

template <class T, class Exec>
Array<T, Exec> allocate(const Exec& exec, const std::string& label, std::size_t size) {
  return allocate_view<Array<T, Exec>>(exec, label, size);
}

template <class T, class Space>
using Borrowed = Kokkos::View<T*, Space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

/// Waits for the instance, and returns a value from memory that it can access.
template <class Exec, class T>
T read_on_host(const Exec& exec, const T* from) {
  T value{};
  if constexpr (!is_host<Exec>) {
    Kokkos::deep_copy(exec, Borrowed<T, Kokkos::HostSpace>(&value, 1),
                      Borrowed<const T, typename Exec::memory_space>(from, 1));
  }
  exec.fence();
  return is_host<Exec> ? *from : value;
}

}  // namespace lockstep::detail
