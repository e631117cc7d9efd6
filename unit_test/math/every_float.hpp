// Checks a unary function on all 2^32 floats. The default execution space measures the error
// against its own platform's function in double, so a GPU does in seconds what would take the host
// an hour.
#pragma once

#include <cmath>
#include <cstdint>

#include "math/functions.hpp"
#include "reference/math.hpp"

namespace test {

template <class T>
struct Finding {
  double error = 0;
  T x = 0;
  T y = 0;
  /// Results, or for all floats batches of them, that differ between the two spaces.
  std::int64_t different = 0;

  void merge(const Finding& other) {
    const std::int64_t total = different + other.different;
    if (other.error > error) *this = other;
    different = total;
  }
};

KOKKOS_INLINE_FUNCTION double platforms(Math function, double x) {
  switch (function) {
#define LOCKSTEP_TEST_PLATFORM_CASE(name) \
  case Math::name: return ::name(x);
    // clang-format off
#define LOCKSTEP_TEST_PLATFORM_CASES(F) \
  F(ceil) F(floor) F(trunc) F(round) F(nearbyint) F(sqrt) F(cbrt) F(exp) F(exp2) F(expm1) F(log) \
  F(log2) F(log10) F(log1p) F(sin) F(cos) F(tan) F(asin) F(acos) F(atan) F(sinh) F(cosh) F(tanh) \
  F(asinh) F(acosh) F(atanh) F(erf) F(erfc)
    LOCKSTEP_TEST_PLATFORM_CASES(LOCKSTEP_TEST_PLATFORM_CASE)
    // clang-format on
    case Math::rsqrt: return 1 / ::sqrt(x);
    default: return ::fabs(x);
  }
}

/// Consecutive inputs and their results on one execution space.
template <class Exec>
struct FloatBatch {
  static constexpr int size = 1 << 22;
  Kokkos::View<float*, Exec> x{"x", size};
  Kokkos::View<float*, Exec> y{"y", size};

  void fill(std::int64_t first, std::int64_t stride) const {
    float* inputs = x.data();
    Kokkos::parallel_for(
        "fill", Kokkos::RangePolicy<Exec>(0, size), KOKKOS_LAMBDA(int i) {
          inputs[i] =
              lockstep::detail::bit_cast<float>(static_cast<std::uint32_t>((first + i) * stride));
        });
  }

  /// Returns a sum that any one changed result would change.
  std::uint64_t evaluate(Math function) const {
    call_on_views(function, Exec(), x, x, x, y);
    const float* results = y.data();
    std::uint64_t digest = 0;
    Kokkos::parallel_reduce(
        "digest", Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>(0, size),
        KOKKOS_LAMBDA(int i, std::uint64_t& sum) {
          const auto bits = lockstep::detail::bit_cast<std::uint32_t>(results[i]);
          sum += std::uint64_t{bits << 1 > 0xff000000 ? ~0U : bits} * (i * 0x9e3779b1U | 1);
        },
        digest);
    return digest;
  }

  /// The largest error and where it is. A wrong sign, NaN or infinity is infinitely far.
  auto worst(Math function) const {
    using Largest = Kokkos::MaxLoc<double, int>;
    Largest::value_type found{};
    Kokkos::parallel_reduce("errors", Kokkos::RangePolicy<Exec>(0, size),
                            ErrorOf{function, x.data(), y.data()}, Largest(found));
    return found;
  }

  struct ErrorOf {
    Math function;
    const float* x;
    const float* y;

    KOKKOS_FUNCTION void operator()(int i, Kokkos::MaxLoc<double, int>::value_type& largest) const {
      const double truth = platforms(function, x[i]);
      const auto rounded = static_cast<float>(truth);
      const bool is_prescribed = !lockstep::isfinite(rounded) || truth == 0;
      double error = lockstep::ulp_distance(y[i], is_prescribed ? double{rounded} : truth);
      const bool wrong_sign = lockstep::copysign(1.0F, y[i]) != lockstep::copysign(1.0F, rounded);
      if ((is_prescribed && error != 0) || (wrong_sign && !lockstep::isnan(rounded)))
        error = HUGE_VAL;
      if (error <= largest.val) return;
      largest.val = error;
      largest.loc = i;
    }
  };
};

template <class Host, class Exec>
Finding<float> check_floats(const FloatBatch<Host>& host, const FloatBatch<Exec>& device,
                            const MathFunction& function) {
  const bool same = host.evaluate(function.id) == device.evaluate(function.id);
  const auto worst = device.worst(function.id);
  // The host's oracle has its say on each batch's worst input too.
  const float x = host.x(worst.loc);
  const reference::Oracle<float> oracle(function.name, reference::Precision::next_wider);
  return {std::max(worst.val, oracle.error_in_ulps(host.y(worst.loc), x)), x, 0, same ? 0 : 1};
}

}  // namespace test
