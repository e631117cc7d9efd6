// The library's functions behind one interface, and inputs for them.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <lockstep/math.hpp>

#include "support/backends.hpp"
#include "support/buffer.hpp"
#include "support/random.hpp"

namespace test {

// `on_scalars` and `on_views` take two inputs, of which a unary function ignores the second.
#define LOCKSTEP_TEST_INPUTS_1(x, y) x
#define LOCKSTEP_TEST_INPUTS_2(x, y) x, y
#define LOCKSTEP_TEST_FUNCTION(unused, function, Function, inputs)                         \
  struct Function##UnderTest {                                                             \
    static constexpr const char* name = #function;                                         \
    template <class T>                                                                     \
    static KOKKOS_FUNCTION T on_scalars(T x, [[maybe_unused]] T y) {                       \
      return lockstep::function(LOCKSTEP_TEST_INPUTS_##inputs(x, y));                      \
    }                                                                                      \
    template <class Exec, class View>                                                      \
    static void on_views(const Exec& exec, View x, [[maybe_unused]] View y, View result) { \
      lockstep::function(exec, LOCKSTEP_TEST_INPUTS_##inputs(x, y), result);               \
    }                                                                                      \
  };
LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_TEST_FUNCTION, unused)

/// Calls f(Types<Function, Real>{}) for every pair.
template <class F>
void for_each_function(F f) {
  for_each_real([&](auto real) {
    using T = typename decltype(real)::type;
#define LOCKSTEP_TEST_VISIT(unused, function, Function, inputs) \
  LOCKSTEP_TEST_CALL(f, Function##UnderTest, T)
    LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_TEST_VISIT, unused)
  });
}

template <class T>
struct Inputs {
  std::vector<T> x;
  std::vector<T> y;

  void add(double a, double b) {
    x.push_back(static_cast<T>(a));
    y.push_back(static_cast<T>(b));
  }
};

/// Both signs and the neighbours of every value at which some function changes its method.
template <class T>
std::vector<T> thresholds() {
  using Limits = std::numeric_limits<T>;
  const std::vector<double> values = {0,
                                      Limits::min(),
                                      Limits::max(),
                                      Limits::infinity(),
                                      Limits::quiet_NaN(),
                                      Limits::epsilon(),
                                      0.5,
                                      std::sqrt(0.5),
                                      std::log(2) / 2,
                                      1,
                                      std::sqrt(2),
                                      2,
                                      3,
                                      M_PI / 4,
                                      M_PI / 2,
                                      M_PI,
                                      87,
                                      105,
                                      708,
                                      750,
                                      std::log(Limits::max()),
                                      std::log(Limits::min()),
                                      std::log(Limits::denorm_min()),
                                      0x1p16,
                                      0x1p23,
                                      0x1p24,
                                      0x1p30,
                                      0x1p52,
                                      0x1p53,
                                      0x1p70};
  std::vector<T> result;
  for (const double value : values) {
    const auto x = static_cast<T>(value);
    for (const T near : {std::nextafter(x, T{0}), x, std::nextafter(x, Limits::infinity())}) {
      result.insert(result.end(), {near, -near});
    }
  }
  return result;
}

template <class T>
Inputs<T> hard_and_random_inputs() {
  Inputs<T> inputs;
  const std::vector<T> special = thresholds<T>();
  for (const T x : special) {
    for (const T y : special) inputs.add(x, y);
  }
  Random random(2);
  const double reach = -std::log(std::numeric_limits<T>::denorm_min());
  // Runs of one kind, so that whole packs take the fast path too.
  const auto add_run = [&](auto draw_x, auto draw_y) {
    for (int i = 0; i < 5000; ++i) {
      const double x = static_cast<T>(draw_x());
      inputs.add(x, draw_y(x));
    }
  };
  const auto any_bits = [&](auto...) { return random.bits<T>(); };
  const auto full_range_power = [&](double x) {
    return random.uniform(-reach, reach) / std::log(std::fabs(x));
  };
  add_run(any_bits, any_bits);
  add_run(any_bits, full_range_power);
  add_run([&] { return random.uniform(0.5, 2); }, full_range_power);
  add_run([&] { return random.uniform(-reach, reach); },
          [&](double) { return random.integer(-20, 20); });
  add_run([&] { return random.uniform(0, 8); }, [&](double) { return random.uniform(-8, 8); });
  add_run([&] { return std::ldexp(random.uniform(-1, 1), random.integer(-40, 40)); }, any_bits);
  add_run([&] { return M_PI / 2 * random.integer(1, 1 << random.integer(1, 30)); }, any_bits);
  return inputs;
}

template <class Function, class T>
std::vector<T> on_host(const Inputs<T>& inputs) {
  std::vector<T> results(inputs.x.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = Function::on_scalars(inputs.x[i], inputs.y[i]);
  return results;
}

template <class Function, class Backend, class T>
std::vector<T> over_views(const Inputs<T>& inputs) {
  const Buffer<T, Backend> x(inputs.x);
  const Buffer<T, Backend> y(inputs.y);
  const Buffer<T, Backend> results(inputs.x.size(), -7);
  Function::on_views(Backend::exec(), x.view(), y.view(), results.view());
  return results.download();
}

}  // namespace test
