// The canonical form of a View, which the compiled layer takes.
#pragma once

#include <Kokkos_Core.hpp>
#include <type_traits>

#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

template <class View>
constexpr int rank_of = static_cast<int>(View::rank);

/// Strides count elements.
template <class T, int Rank>
struct Strided {
  T* data = nullptr;
  Index extents[Rank] = {};
  Index strides[Rank] = {};

  template <class... Indices>
  LOCKSTEP_INLINE T& operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank);
    int dimension = 0;
    Index offset = 0;
    ((offset += static_cast<Index>(indices) * strides[dimension++]), ...);
    return data[offset];
  }

  LOCKSTEP_INLINE Index size() const {
    Index product = 1;
    for (const Index extent : extents) product *= extent;
    return product;
  }
};

/// Describes a View as an array of T, with extents of 1 after the View's own.
template <class T, int Rank, class View>
Strided<T, Rank> strided(const View& view) {
  static_assert(sizeof(T) == sizeof(typename View::value_type) && rank_of<View> <= Rank);
  Strided<T, Rank> result;
  result.data = reinterpret_cast<T*>(view.data());
  for (int d = 0; d < Rank; ++d) result.extents[d] = result.strides[d] = 1;
  if constexpr (rank_of<View> != 0) {
    for (int d = 0; d < rank_of<View>; ++d) {
      result.extents[d] = static_cast<Index>(view.extent(d));
      result.strides[d] = static_cast<Index>(view.stride(d));
    }
  }
  return result;
}

}  // namespace lockstep::detail
