// Checks against the sparse references.
#pragma once

#include "sparse/matrices.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {

/// L and U as one matrix.
template <class Backend, class Ilu>
Sparse factors_of(const Ilu& ilu) {
  Sparse both = download_matrix<Backend>(ilu.lower(Backend::exec()));
  const Sparse upper = download_matrix<Backend>(ilu.upper(Backend::exec()));
  for (std::size_t i = 0; i < both.rows.size(); ++i) {
    both.rows[i].insert(both.rows[i].end(), upper.rows[i].begin(), upper.rows[i].end());
  }
  return both;
}

template <class Backend, class T = double, class Ordinal = int, class Offset = int>
void expect_ilu_matches_reference(const Sparse& a) {
  const OnDevice<Backend, T, Ordinal, Offset> device(a);
  const lockstep::Ilu ilu(Backend::exec(), device.crs, 0);
  const auto expected = reference::ilu0<T>(a);
  const Sparse actual = factors_of<Backend>(ilu);
  ASSERT_EQ(actual.rows.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const std::vector<std::pair<int, double>> row(expected[i].begin(), expected[i].end());
    ASSERT_EQ(actual.rows[i], row) << "row " << i;
  }

  Random random(10);
  std::vector<T> b(expected.size());
  for (T& value : b) value = static_cast<T>(random.uniform(-1, 1));
  const Buffer<T, Backend> in(b);
  const Buffer<T, Backend> out(b.size(), -7);
  ilu.apply(Backend::exec(), in.view(), out.view());
  ilu.apply(Backend::exec(), in.view(), in.view());
  const std::vector<T> x = reference::solve(expected, b);
  EXPECT_TRUE(are_same_bits(out.download(), x));
  EXPECT_TRUE(are_same_bits(in.download(), x));
  EXPECT_EQ(device.values.download(), device.compress(a).values);
  EXPECT_EQ(device.entries.download(), device.compress(a).entries);
}

/// The row of the ZeroPivot that factoring throws, or -1.
template <class Backend>
std::int64_t zero_pivot_row(const Sparse& a) {
  try {
    const lockstep::Ilu ilu(Backend::exec(), OnDevice<Backend>(a).crs, 0);
  } catch (const lockstep::ZeroPivot& error) {
    return error.row();
  }
  return -1;
}

template <class Backend, class Coloring>
void expect_colors(const Coloring& coloring, const std::vector<int>& expected) {
  EXPECT_TRUE(download<Backend>(coloring.colors()) == expected);
  EXPECT_EQ(coloring.count(),
            expected.empty() ? 0 : 1 + *std::max_element(expected.begin(), expected.end()));
}

template <class Backend, class Ordinal = int, class Offset = int>
void expect_colors_match_reference(const Sparse& a) {
  const OnDevice<Backend, double, Ordinal, Offset> device(a);
  const auto exec = Backend::exec();
  const int rows = static_cast<int>(a.rows.size());
  const lockstep::ColorOptions natural{lockstep::VertexOrder::natural};
  expect_colors<Backend>(lockstep::color(exec, device.crs),
                         reference::color(a, reference::scattered_block_order(rows)));
  expect_colors<Backend>(lockstep::color(exec, device.crs, natural),
                         reference::color(a, reference::natural_order(rows)));
  expect_colors<Backend>(lockstep::color_columns(exec, device.crs),
                         reference::color_columns(a, reference::scattered_block_order(a.columns)));
  expect_colors<Backend>(lockstep::color_columns(exec, device.crs, natural),
                         reference::color_columns(a, reference::natural_order(a.columns)));
}

/// Multiplies by the seed matrix on the host, and expects `reconstruct` to give back the matrix,
/// with the sum of duplicates in the first of them.
template <class Backend, class T = double, class Ordinal = int, class Offset = int>
void expect_exact_recovery(const Sparse& a) {
  const OnDevice<Backend, T, Ordinal, Offset> device(a);
  const auto coloring = lockstep::color_columns(Backend::exec(), device.crs);
  const std::size_t count = coloring.count();
  const Buffer<T, Backend> seed(a.columns * count, -7);
  lockstep::seed_matrix(Backend::exec(), coloring,
                        seed.template strided<T**>(0, a.columns, count, count, 1));
  const std::vector<T> v = seed.download();

  std::vector<T> w(a.rows.size() * count);
  std::vector<T> expected;
  for (std::size_t i = 0; i < a.rows.size(); ++i) {
    std::map<int, std::size_t> first_position;
    for (const auto& [j, value] : a.rows[i]) {
      for (std::size_t c = 0; c < count; ++c)
        w[i * count + c] += static_cast<T>(value) * v[j * count + c];
      const std::size_t first = first_position.emplace(j, expected.size()).first->second;
      expected.push_back(0);
      expected[first] += static_cast<T>(value);
    }
  }
  auto blank = device.compress(a);
  std::fill(blank.values.begin(), blank.values.end(), -7);
  const OnDevice<Backend, T, Ordinal, Offset> jacobian(static_cast<int>(a.rows.size()), a.columns,
                                                       blank);
  const Buffer<T, Backend> product(w);
  lockstep::reconstruct(Backend::exec(), coloring,
                        product.template strided<const T**>(0, a.rows.size(), count, count, 1),
                        jacobian.crs);
  EXPECT_TRUE(jacobian.values.download() == expected);
}

/// Calls f(Types<Real>{}, Types<Ordinal, Offset>{}) for every combination.
template <class F>
void for_each_matrix_type(F f) {
  for_each_real([&](auto real) { for_each_index_pair([&](auto indices) { f(real, indices); }); });
}

}  // namespace test
