// Checks against the reference for factors and solves.
#pragma once

#include <complex>
#include <map>

#include "sparse/matrices.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {

/// The reference's type for T.
template <class T>
using Plain =
    std::conditional_t<std::is_arithmetic_v<T>, T, std::complex<lockstep::detail::Real<T>>>;

template <class To, class From>
std::vector<To> converted(const std::vector<From>& from) {
  return {from.begin(), from.end()};
}

template <class T>
std::vector<T> random_vector(std::size_t size) {
  Random random(10);
  std::vector<T> values(size);
  for (T& value : values) value = reference::scalar<T>(random.uniform(-1, 1));
  return values;
}

/// L and U as one matrix.
template <class Backend, class Ilu>
auto factors_of(const Ilu& ilu) {
  using T = Plain<typename Ilu::Factor::value_type>;
  reference::Factors<T> both;
  for (const auto& factor : {ilu.lower(Backend::exec()), ilu.upper(Backend::exec())}) {
    const auto row_map = download<Backend>(factor.graph.row_map);
    const auto entries = download<Backend>(factor.graph.entries);
    const auto values = download<Backend>(factor.values);
    both.resize(factor.numRows());
    for (std::size_t i = 0; i < both.size(); ++i) {
      for (auto p = row_map[i]; p < row_map[i + 1]; ++p)
        both[i].emplace_back(entries[p], T(values[p]));
    }
  }
  return both;
}

inline constexpr std::pair<lockstep::Transpose, char> modes[] = {
    {lockstep::Transpose::no, 'N'},
    {lockstep::Transpose::yes, 'T'},
    {lockstep::Transpose::conjugate, 'C'}};

/// solve(b, x, transpose) must give the bits of expected(b, mode), in place too.
template <class Backend, class T, class Solve, class Expected>
void expect_solves(std::size_t size, Solve solve, Expected expected) {
  const std::vector<T> b = random_vector<T>(size);
  for (const auto& [transpose, mode] : modes) {
    if (mode == 'C' && std::is_arithmetic_v<T>) continue;
    const Buffer<T, Backend> in(b);
    const Buffer<T, Backend> out(size, -7);
    solve(in.view(), out.view(), transpose);
    solve(in.view(), in.view(), transpose);
    const auto x = converted<T>(expected(converted<Plain<T>>(b), mode));
    EXPECT_TRUE(are_same_bits(out.download(), x)) << mode;
    EXPECT_TRUE(are_same_bits(in.download(), x)) << mode << " in place";
  }
}

/// Row and column i of the result are order[i] of `a`, without its ghost columns.
inline Sparse permuted(const Sparse& a, const std::vector<int>& order) {
  const int size = static_cast<int>(order.size());
  std::vector<int> place(size);
  for (int i = 0; i < size; ++i) place[order[i]] = i;
  Sparse result{size, {}};
  for (const int i : order) {
    auto& row = result.rows.emplace_back();
    for (const auto& [j, value] : a.rows[i]) {
      if (j < size) row.emplace_back(place[j], value);
    }
  }
  return result;
}

template <class Backend, class T = double, class Ordinal = int, class Offset = int>
void expect_ilu_matches_reference(const Sparse& a, int level = 0,
                                  lockstep::IluOptions options = {}) {
  const auto exec = Backend::exec();
  const OnDevice<Backend, T, Ordinal, Offset> device(a);
  lockstep::Ilu ilu(exec, device.crs, level, options);
  ilu.refactor(exec, device.crs);
  const auto order = converted<int>(download<Backend>(ilu.permutation(exec)));
  const auto expected = reference::ilu<Plain<T>>(
      permuted(a, order),
      {level, options.shift, options.relative_shift, options.relaxation, options.min_pivot});
  const auto actual = factors_of<Backend>(ilu);
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    ASSERT_TRUE(actual[i] == expected[i]) << "row " << i;

  expect_solves<Backend, T>(
      order.size(), [&](auto b, auto x, auto transpose) { ilu.apply(exec, b, x, transpose); },
      [&](std::vector<Plain<T>> b, char mode) {
        std::vector<Plain<T>> x(b.size());
        for (std::size_t i = 0; i < b.size(); ++i) x[i] = b[order[i]];
        x = reference::solve(expected, x, {mode, options.jacobi_sweeps});
        for (std::size_t i = 0; i < b.size(); ++i) b[order[i]] = x[i];
        return b;
      });
  const auto original = device.compress(a);
  EXPECT_TRUE(are_same_bits(device.values.download(), original.values));
  EXPECT_TRUE(device.entries.download() == original.entries);
}

/// Row i of L U, and the sum of the magnitudes of each entry's terms.
inline std::map<int, std::pair<double, double>> product_row(const reference::Factors<double>& f,
                                                            int i) {
  std::map<int, std::pair<double, double>> row;
  for (const auto& [k, left] : f[i]) {
    for (auto e = f[k].rbegin(); k <= i && e != f[k].rend() && e->first >= k; ++e) {
      const double term = (k == i ? 1 : left) * e->second;
      row[e->first].first += term;
      row[e->first].second += std::fabs(term);
    }
  }
  return row;
}

template <class Backend>
void expect_product_matches_on_pattern(const Sparse& a, int level) {
  const auto factors =
      factors_of<Backend>(lockstep::Ilu(Backend::exec(), OnDevice<Backend>(a).crs, level));
  const auto entries = reference::tidy<double>(a);
  for (int i = 0; i < static_cast<int>(factors.size()); ++i) {
    auto product = product_row(factors, i);
    for (const auto& [j, value] : entries[i]) product[j].first -= value;
    for (const auto& entry : factors[i]) {
      const auto [difference, size] = product[entry.first];
      ASSERT_LE(std::fabs(difference), 0x1p-51 * factors[i].size() * size) << "row " << i;
    }
  }
}

/// The row of the ZeroPivot that factoring throws, or -1.
template <class Backend>
std::int64_t zero_pivot_row(const Sparse& a, lockstep::IluOptions options = {}) {
  try {
    const lockstep::Ilu ilu(Backend::exec(), OnDevice<Backend>(a).crs, 0, options);
  } catch (const lockstep::ZeroPivot& error) {
    return error.row();
  }
  return -1;
}

}  // namespace test
