// What the manual's code takes for granted.
#pragma once

#include "sparse/matrices.hpp"
#include "support/backends.hpp"

namespace test::manual {

struct Default {
  using Exec = Kokkos::DefaultExecutionSpace;
  using Device = Exec::device_type;
  static Exec exec() { return {}; }
};

using Crs = test::Crs<Default>;
using Vector = Kokkos::View<double*, Default::Device>;
using Block = Kokkos::View<double**, Default::Device>;

template <class View, class... Extents>
View filled(typename View::value_type value, Extents... extents) {
  View view("test::filled", extents...);
  lockstep::detail::fill(Default::exec(), "test::fill", view.data(), view.size(), value);
  return view;
}

template <class View>
auto elements(const View& view) {
  return download<Default>(view);
}

/// W = J V, for the columns' colors.
inline void multiply(const Sparse& j, const Block& v, const Block& w) {
  const auto seeds = elements(v);
  std::vector<double> product(w.size());
  for (std::size_t i = 0; i < j.rows.size(); ++i) {
    for (const auto& [column, value] : j.rows[i]) {
      for (std::size_t c = 0; c < w.extent(1); ++c)
        product[i * w.stride(0) + c * w.stride(1)] +=
            value * seeds[column * v.stride(0) + c * v.stride(1)];
    }
  }
  lockstep::detail::upload(Default::exec(), product, w.data());
}

}  // namespace test::manual
