#include <algorithm>
#include <cmath>
#include <complex>
#include <map>

#include "reference/sparse.hpp"

namespace reference {
namespace {

using std::complex;

// c - a b
template <class R>
R minus_product(R c, R a, R b) {
  return std::fma(-a, b, c);
}

template <class R>
complex<R> minus_product(complex<R> c, complex<R> a, complex<R> b) {
  return {std::fma(a.imag(), b.imag(), std::fma(-a.real(), b.real(), c.real())),
          std::fma(-a.imag(), b.real(), std::fma(-a.real(), b.imag(), c.imag()))};
}

template <class R>
R product(R a, R b) {
  return a * b;
}

template <class R>
complex<R> product(complex<R> a, complex<R> b) {
  return {std::fma(-a.imag(), b.imag(), a.real() * b.real()),
          std::fma(a.imag(), b.real(), a.real() * b.imag())};
}

template <class R>
R quotient(R a, R b) {
  return a / b;
}

template <class R>
complex<R> quotient(complex<R> a, complex<R> b) {
  const R scale = std::ldexp(R{1}, -std::ilogb(std::max(std::abs(b.real()), std::abs(b.imag()))));
  b *= scale;
  return product(a, std::conj(b)) / std::fma(b.real(), b.real(), b.imag() * b.imag()) * scale;
}

template <class T>
T sum_from(const std::vector<std::pair<int, T>>& row, int first_column) {
  T sum{};
  for (const auto& [j, value] : row) {
    if (j >= first_column) sum += value;
  }
  return sum;
}

// Widens each row to the entries whose level is at most `limit`.
template <class T>
void add_fill(Factors<T>& a, int limit) {
  std::vector<std::map<int, int>> levels(a.size());
  for (int i = 0; i < static_cast<int>(a.size()); ++i) {
    for (const auto& entry : a[i]) levels[i][entry.first] = 0;
    for (auto e = levels[i].begin(); e->first < i; ++e) {
      if (e->second >= limit) continue;
      for (auto f = levels[e->first].upper_bound(e->first); f != levels[e->first].end(); ++f) {
        const int level = e->second + f->second + 1;
        if (level > limit) continue;
        const auto [known, is_new] = levels[i].try_emplace(f->first, level);
        if (is_new) a[i].emplace_back(f->first, T{});
        known->second = std::min(known->second, level);
      }
    }
    std::sort(a[i].begin(), a[i].end(), [](auto& x, auto& y) { return x.first < y.first; });
  }
}

template <class T>
Factors<T> transposed(const Factors<T>& a, bool conjugated) {
  Factors<T> result(a.size());
  for (int i = 0; i < static_cast<int>(a.size()); ++i) {
    for (auto [j, value] : a[i]) {
      if constexpr (!std::is_arithmetic_v<T>) value = conjugated ? std::conj(value) : value;
      result[j].emplace_back(i, value);
    }
  }
  return result;
}

}  // namespace

template <class T>
Factors<T> tidy(const Sparse& a) {
  const int size = static_cast<int>(a.rows.size());
  Factors<T> result(size);
  for (int i = 0; i < size; ++i) {
    auto& row = result[i];
    row.reserve(a.rows[i].size() + 1);
    const auto at = [&](int j) -> T& {
      auto e = std::partition_point(row.begin(), row.end(), [=](auto& x) { return x.first < j; });
      return (e != row.end() && e->first == j ? e : row.emplace(e, j, T{}))->second;
    };
    for (const auto& [j, value] : a.rows[i]) {
      if (j < size) at(j) += scalar<T>(value);
    }
    at(i);
  }
  return result;
}

template <class T>
Factors<T> ilu(const Sparse& a, IluSettings settings) {
  using R = decltype(std::abs(T{}));
  Factors<T> factors = tidy<T>(a);
  if (settings.level > 0) add_fill(factors, settings.level);
  const int size = static_cast<int>(factors.size());
  std::vector<T*> in_row(size);
  std::vector<T> pivots(size);
  std::vector<T> upper_sums(size);
  for (int i = 0; i < size; ++i) {
    for (auto& [j, value] : factors[i]) in_row[j] = &value;
    T& pivot = *in_row[i];
    if (settings.relative_shift != 0) pivot += pivot * static_cast<R>(settings.relative_shift);
    if (settings.shift != 0) pivot += static_cast<R>(settings.shift);
    const T sum_of_a = sum_from(factors[i], 0);
    for (auto& [k, multiplier] : factors[i]) {
      if (k == i) break;
      multiplier = quotient(multiplier, pivots[k]);
      for (auto e = factors[k].rbegin(); e->first > k; ++e) {
        T* target = in_row[e->first];
        if (target != nullptr) *target = minus_product(*target, multiplier, e->second);
      }
    }
    if (settings.relaxation != 0) {
      T sum_of_lu{};
      for (const auto& [j, value] : factors[i])
        sum_of_lu += j < i ? product(value, upper_sums[j]) : value;
      pivot -= (sum_of_lu - sum_of_a) * static_cast<R>(settings.relaxation);
    }
    const auto least = static_cast<R>(settings.min_pivot);
    if (std::abs(std::real(pivot)) + std::abs(std::imag(pivot)) < least)
      pivot = std::copysign(least, std::real(pivot));
    pivots[i] = pivot;
    upper_sums[i] = sum_from(factors[i], i);
    for (const auto& entry : factors[i]) in_row[entry.first] = nullptr;
  }
  return factors;
}

template <class T>
std::vector<T> substitute(const Factors<T>& a, bool lower, bool unit_diagonal, std::vector<T> b,
                          Solve how) {
  if (how.mode != 'N') {
    return substitute(transposed(a, how.mode == 'C'), !lower, unit_diagonal, std::move(b),
                      {'N', how.jacobi_sweeps});
  }
  const int size = static_cast<int>(b.size());
  std::vector<T> x(size);
  for (int sweep = 0; sweep <= how.jacobi_sweeps; ++sweep) {
    const std::vector<T> before = x;
    const std::vector<T>& known = how.jacobi_sweeps > 0 ? before : x;
    const auto solve_row = [&](int i, auto e) {
      T sum = b[i];
      for (; e->first != i; ++e) sum = minus_product(sum, e->second, known[e->first]);
      x[i] = unit_diagonal ? sum : quotient(sum, e->second);
    };
    for (int i = 0; lower && i < size; ++i) solve_row(i, a[i].begin());
    for (int i = size - 1; !lower && i >= 0; --i) solve_row(i, a[i].rbegin());
  }
  return x;
}

template <class T>
std::vector<T> solve(const Factors<T>& factors, std::vector<T> b, Solve how) {
  const bool plain = how.mode == 'N';
  return substitute(factors, !plain, !plain, substitute(factors, plain, plain, std::move(b), how),
                    how);
}

#define INSTANCES(T)                                                                        \
  template Factors<T> tidy(const Sparse&);                                                  \
  template Factors<T> ilu(const Sparse&, IluSettings);                                      \
  template std::vector<T> substitute(const Factors<T>&, bool, bool, std::vector<T>, Solve); \
  template std::vector<T> solve(const Factors<T>&, std::vector<T>, Solve);
INSTANCES(float)
INSTANCES(double)
INSTANCES(complex<float>)
INSTANCES(complex<double>)

}  // namespace reference
