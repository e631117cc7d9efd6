// Test data on a backend, seen through Views of any layout.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace test {

template <class T, class Backend>
class Buffer {
 public:
  template <class Data, class Layout = Kokkos::LayoutRight>
  using View =
      Kokkos::View<Data, Layout, typename Backend::Device, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

  explicit Buffer(const std::vector<T>& values)
      : bytes_(Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string("test::buffer")),
               values.size() * sizeof(T)) {
    // As bytes, so that Kokkos compiles one copy for all types.
    Kokkos::deep_copy(
        bytes_, HostBytes<const char>(reinterpret_cast<const char*>(values.data()), bytes_.size()));
    Kokkos::fence();
  }

  Buffer(std::size_t size, T value) : Buffer(std::vector<T>(size, value)) {}

  std::size_t size() const { return bytes_.size() / sizeof(T); }
  T* data() const { return reinterpret_cast<T*>(bytes_.data()); }

  View<T*> view() const { return View<T*>(data(), size()); }

  /// From element `first` on, with an extent and a stride for each dimension of Data.
  template <class Data, class... Sizes>
  View<Data, Kokkos::LayoutStride> strided(std::size_t first, Sizes... extents_and_strides) const {
    return View<Data, Kokkos::LayoutStride>(
        data() + first, Kokkos::LayoutStride(static_cast<std::size_t>(extents_and_strides)...));
  }

  std::vector<T> download() const { return download(data(), size()); }

  static std::vector<T> download(const T* from, std::size_t count) {
    std::vector<T> values(count);
    const auto exec = Backend::exec();
    Kokkos::deep_copy(exec,
                      HostBytes<char>(reinterpret_cast<char*>(values.data()), count * sizeof(T)),
                      View<const char*>(reinterpret_cast<const char*>(from), count * sizeof(T)));
    exec.fence();
    return values;
  }

 private:
  template <class Char>
  using HostBytes = Kokkos::View<Char*, Kokkos::LayoutRight, Kokkos::HostSpace,
                                 Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

  Kokkos::View<char*, Kokkos::LayoutRight, typename Backend::Device> bytes_;
};

/// The elements of a contiguous View.
template <class Backend, class View>
std::vector<typename View::non_const_value_type> download(const View& view) {
  return Buffer<typename View::non_const_value_type, Backend>::download(view.data(), view.size());
}

}  // namespace test
