// Inputs for the math functions.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "support/random.hpp"

namespace test {

template <class T>
struct Inputs {
  std::vector<T> x;
  std::vector<T> y;
  std::vector<T> z;

  std::size_t size() const { return x.size(); }

  /// The third input cancels much of the product of the others, or is unrelated.
  void add(T a, T b = 0) {
    z.push_back(size() % 2 == 0 ? -(a * b) : x.back());
    x.push_back(a);
    y.push_back(b);
  }
};

/// Both signs and the neighbours of every value at which some function changes its method.
template <class T>
std::vector<T> thresholds() {
  using Limits = std::numeric_limits<T>;
  // clang-format off
  const std::vector<double> values = {
      0, Limits::min(), Limits::max(), Limits::max() / 4, Limits::infinity(), Limits::quiet_NaN(),
      Limits::epsilon(), 0x1p-960, 0x1p-96, 0x1p-27, 0x1p-12, M_LN2 / 2, 0.41421, 0.5, M_SQRT1_2,
      M_PI / 4, 1, M_SQRT2, 1.5, M_PI / 2, 2, 1 / 0.41421, 2.5, 3, M_PI, 4, 6, 10.25, 20, 27.5, 86, 87,
      105, 125, 187, 707, 708, 750, 1021, 1083, Limits::max_exponent, Limits::min_exponent - Limits::digits,
      std::log(Limits::max()), std::log(Limits::max()) + M_LN2, std::log(Limits::min()),
      std::log(Limits::denorm_min()), 0x1p16, 0x1p23, 0x1p24, 0x1p30, 0x1p52, 0x1p53, 0x1p60, 0x1p70,
      0x1p96, 0x1p500, 0x1p960, 0x1p-38, 0x1p-76, 0x1p-457, 0x1p-914, std::sqrt(Limits::max())};
  // clang-format on
  std::vector<T> result;
  for (const double value : values) {
    const auto x = static_cast<T>(value);
    for (const T near : {std::nextafter(x, T{0}), x, std::nextafter(x, Limits::infinity())}) {
      result.insert(result.end(), {near, -near});
    }
  }
  return result;
}

/// Runs of `count` inputs of one kind, so that whole packs take the fast path too.
template <class T>
void add_random_inputs(Inputs<T>& inputs, int count, Random& random) {
  using Limits = std::numeric_limits<T>;
  const double reach = -std::log(Limits::denorm_min());
  const auto add_run = [&](auto draw_x, auto draw_y) {
    for (int i = 0; i < count; ++i) {
      const auto x = static_cast<T>(draw_x());
      inputs.add(x, static_cast<T>(draw_y(x)));
    }
  };
  const auto between = [&](double low, double high) {
    return [=, &random](auto...) { return random.uniform(low, high); };
  };
  const auto any_bits = [&](auto...) { return random.bits<T>(); };
  const auto moderate = [&](auto...) {
    return std::ldexp(random.uniform(-1, 1), random.integer(-60, 60));
  };
  const auto comparable = [&](double x) {
    return std::ldexp(x * random.uniform(-1, 1), random.integer(-3, 3));
  };
  const auto full_range_power = [&](double x) {
    return random.uniform(-reach, reach) / std::log(std::fabs(x));
  };
  add_run(any_bits, any_bits);
  add_run(any_bits, full_range_power);
  add_run(any_bits, comparable);
  add_run(
      [&] {
        return std::ldexp(random.uniform(-1, 1), Limits::min_exponent + random.integer(-20, 9));
      },
      comparable);
  add_run(between(0.5, 2), full_range_power);
  add_run(between(-1, 1), between(-1, 1));
  add_run(between(-reach, reach), [&](double) { return random.integer(-20, 20); });
  add_run(between(0, 8), between(-8, 8));
  add_run(between(-30, 30), moderate);
  add_run(moderate, moderate);
  add_run([&] { return 1 + std::ldexp(random.uniform(-1, 1), -random.integer(0, Limits::digits)); },
          full_range_power);
  add_run([&] { return M_PI / 2 * random.integer(1, 1 << random.integer(1, 30)); }, any_bits);
}

/// The edges and centres of the tables of pow and atan, each with a large power.
template <class T>
void add_table_edges(Inputs<T>& inputs) {
  for (int edge = 0; edge < 5 * 64; ++edge) {
    const T x = std::ldexp(static_cast<T>(64 + edge % 64), edge / 64 - 8);
    for (const T near : {std::nextafter(x, T{0}), x, std::nextafter(x, T{8})})
      inputs.add(near, std::numeric_limits<T>::min_exponent / std::log2(near));
  }
}

/// With `pairs`, each threshold meets each other.
template <class T>
Inputs<T> hard_and_random_inputs(bool pairs) {
  Inputs<T> inputs;
  const std::vector<T> special = thresholds<T>();
  for (const T x : special) {
    for (std::size_t i = 0; i < (pairs ? special.size() : 1); ++i) inputs.add(x, special[i]);
  }
  add_table_edges(inputs);
  Random random(2);
  add_random_inputs(inputs, 2500, random);
  return inputs;
}

}  // namespace test
