#include <cfloat>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "math/functions.hpp"
#include "reference/math.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

template <class T>
void expect_within_bound(const MathFunction& function, const Inputs<T>& inputs,
                         const std::vector<T>& results) {
  const reference::Oracle<T> oracle(function.name);
  for (std::size_t i = 0; i < results.size(); ++i) {
    ASSERT_LE(oracle.error_in_ulps(results[i], inputs.x[i], inputs.y[i], inputs.z[i]),
              function.is_exact ? 0.5 : 0.99)
        << std::hexfloat << function.name << "(" << inputs.x[i] << ", " << inputs.y[i]
        << ") = " << results[i];
  }
}

TEST(MathReference, MeasuresKnownErrors) {
  using reference::Oracle;
  EXPECT_EQ(Oracle<double>("sqrt").error_in_ulps(3, 9), 0);
  EXPECT_EQ(Oracle<float>("sqrt").error_in_ulps(std::nextafter(3.0F, 4.0F), 9), 1);
  EXPECT_EQ(Oracle<double>("pow").error_in_ulps(0x1p-1072, 2, -1074), 3);
  EXPECT_NEAR(Oracle<double>("pow").error_in_ulps(0.1, 10, -1), 0.4, 1e-9);
  EXPECT_EQ(Oracle<double>("fma").error_in_ulps(1, -0x1p-27, 0x1p-28, 1), 0.25);
  EXPECT_GT(Oracle<double>("sin").error_in_ulps(0.0, -0.0), 1);
  EXPECT_GT(Oracle<double>("log").error_in_ulps(0, -1), 1);
}

TEST(MathAccuracy, IsBelowOneUlpOrCorrectlyRounded) {
  for_each_real([](auto real) {
    for (const MathFunction& function : math_functions) {
      const auto inputs =
          hard_and_random_inputs<typename decltype(real)::type>(function.inputs > 1);
      expect_within_bound(function, inputs, on_host(function.id, inputs));
    }
  });
}

TEST(MathAccuracy, KeepsRangesAndSymmetries) {
  for_each_real([](auto real) {
    for (const auto x : hard_and_random_inputs<typename decltype(real)::type>(false).x) {
      for (const Math odd : {Math::sin, Math::tan, Math::asin, Math::atan, Math::sinh, Math::tanh,
                             Math::asinh, Math::atanh, Math::erf, Math::cbrt}) {
        ASSERT_TRUE(same_bits(call(odd, -x), -call(odd, x)));
      }
      for (const Math even : {Math::cos, Math::cosh})
        ASSERT_TRUE(same_bits(call(even, -x), call(even, x)));
      for (const Math bounded : {Math::sin, Math::cos, Math::tanh, Math::erf})
        ASSERT_FALSE(std::fabs(call(bounded, x)) > 1);
      ASSERT_FALSE(call(Math::cosh, x) < 1 || call(Math::expm1, x) < -1 || call(Math::erfc, x) > 2);
    }
  });
}

TEST(MathAccuracy, PowIsExactWhereTheResultCanBe) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    for (int base = -255; base <= 255; ++base) {
      const auto x = static_cast<T>(base);
      ASSERT_EQ(lockstep::pow(x, T{3}), x * x * x);
      ASSERT_EQ(lockstep::pow(x * x, T{0.5}), std::fabs(x));
    }
    using Limits = std::numeric_limits<T>;
    for (int k = Limits::min_exponent - Limits::digits; k < Limits::max_exponent; ++k)
      ASSERT_EQ(lockstep::pow(T{2}, static_cast<T>(k)), std::ldexp(T{1}, k));
  });
}

TEST(MathAccuracy, UlpDistanceHasTheSubnormalSpacingAsItsFloor) {
  using lockstep::ulp_distance;
  EXPECT_EQ(ulp_distance(1 + 0x1p-22F, 1.0F), 2);
  EXPECT_EQ(ulp_distance(1.0F, 1 - 0x1p-26), 0.25);
  EXPECT_EQ(ulp_distance(0.0F, 0x1p-148), 2);
  EXPECT_EQ(ulp_distance(-0x1p-1074, 0x1p-1073), 3);
  EXPECT_EQ(ulp_distance(HUGE_VAL, HUGE_VAL) + ulp_distance(std::nan(""), std::nanf("")), 0);
  EXPECT_EQ(ulp_distance(DBL_MAX, HUGE_VAL), HUGE_VAL);
  EXPECT_EQ(ulp_distance(std::nanf(""), 1.0), HUGE_VAL);
}

TEST(MathAccuracy, ScalarArgumentsArePromotedAsInCmath) {
  static_assert(std::is_same_v<decltype(lockstep::pow(2.0F, 2.0F)), float>);
  static_assert(std::is_same_v<decltype(lockstep::pow(2.0F, 2)), double>);
  EXPECT_EQ(lockstep::pow(10, -1), 0.1);
  EXPECT_EQ(lockstep::exp(0), 1);
}

LOCKSTEP_SUITE(MathCases);

TYPED_TEST(MathCases, ThatBreakOtherLibraries) {
  const auto f = [](Math function, auto x, decltype(x) y = 0) {
    using T = decltype(x);
    return InputsOn<T, TypeParam>(Inputs<T>{{x}, {y}, {0}}).over_views(function)[0];
  };
  using lockstep::ulp_distance;
  EXPECT_TRUE(same_bits(f(Math::exp, DBL_MAX), HUGE_VAL));
  EXPECT_TRUE(same_bits(f(Math::exp, -DBL_MAX), 0.0));
  EXPECT_LE(ulp_distance(f(Math::exp, 709.782712), 1.7976915288326598e308), 1);
  EXPECT_LE(ulp_distance(f(Math::exp, -709.5), 7.38014831401258e-309), 1);
  EXPECT_EQ(f(Math::pow, 343.1018F, -16.14939F), 0x1.f9ap-137F);
  EXPECT_EQ(f(Math::pow, -4.0F, 2), 16);
  EXPECT_EQ(f(Math::pow, 5.0F, 2), 25);
  EXPECT_EQ(f(Math::pow, 10.0, -1), 0.1);
  EXPECT_EQ(f(Math::cos, 0.0), 1);
  EXPECT_EQ(f(Math::cos, M_PI), -1);
  for (const Math function : {Math::sin, Math::tan, Math::log1p})
    EXPECT_TRUE(same_bits(f(function, -0.0), -0.0));
  EXPECT_LE(ulp_distance(f(Math::sin, 1e22), -0x1.b453ab76bf397p-1), 1);
  EXPECT_LE(ulp_distance(f(Math::cos, 6381956970095103 * 0x1p797), -0x1.14ae72e6ba22fp-61), 1);
  EXPECT_LE(ulp_distance(f(Math::log1p, 1e308), 709.1962086421661), 1);
  EXPECT_LE(ulp_distance(f(Math::sinh, 89.0F), 0x1.51c2ccp+127F), 1);
  EXPECT_LE(f(Math::tanh, 8.83F), 1);
  EXPECT_EQ(f(Math::round, 2.5), 3);
}

// Lines such as "np.float32,0x004b4716,0x3f800000,3", of which only the input is used.
template <class T>
Inputs<T> numpy_inputs() {
  const std::string prefix = "np.float" + std::to_string(8 * sizeof(T)) + ",";
  Inputs<T> inputs;
  for (const auto& entry : std::filesystem::directory_iterator(public_data() + "/math_inputs")) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (line.rfind(prefix, 0) != 0) continue;
      const std::uint64_t bits = std::stoull(line.substr(prefix.size()), nullptr, 16);
      T x = 0;
      std::memcpy(&x, &bits, sizeof x);
      inputs.add(x, inputs.x.empty() ? 1 : inputs.x.back());
    }
  }
  return inputs;
}

LOCKSTEP_SUITE(PublicMath);

TYPED_TEST(PublicMath, IsBelowOneUlpOnNumpysValidationInputs) {
  LOCKSTEP_SKIP_WITHOUT_PUBLIC_DATA();
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    const Inputs<T> inputs = numpy_inputs<T>();
    ASSERT_GT(inputs.size(), 1000U);
    const InputsOn<T, TypeParam> device(inputs);
    for (const MathFunction& function : math_functions)
      expect_within_bound(function, inputs, device.over_views(function.id));
  });
}

}  // namespace
}  // namespace test
