#include <cfloat>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "math/functions.hpp"
#include "reference/math.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

template <class T>
void expect_below_one_ulp(const std::string& name, const Inputs<T>& inputs,
                          const std::vector<T>& results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    ASSERT_LE(reference::error_in_ulps(name, results[i], inputs.x[i], inputs.y[i]),
              name == "sqrt" ? 0.5 : 0.99)
        << std::hexfloat << name << "(" << inputs.x[i] << ", " << inputs.y[i]
        << ") = " << results[i];
  }
}

TEST(MathReference, MeasuresKnownErrors) {
  using reference::error_in_ulps;
  EXPECT_EQ(error_in_ulps("sqrt", 3.0, 9.0), 0);
  EXPECT_EQ(error_in_ulps("sqrt", std::nextafter(3.0F, 4.0F), 9.0F), 1);
  EXPECT_EQ(error_in_ulps("pow", 0x1p-1072, 2.0, -1074.0), 3);
  EXPECT_NEAR(error_in_ulps("pow", 0.1, 10.0, -1.0), 0.4, 1e-9);
  EXPECT_GT(error_in_ulps("sin", 0.0, -0.0), 1);
  EXPECT_GT(error_in_ulps("log", 0.0, -1.0), 1);
}

TEST(MathAccuracy, IsBelowOneUlp) {
  for_each_function([](auto types) {
    using Function = typename decltype(types)::type;
    const auto inputs = hard_and_random_inputs<typename decltype(types)::second_type>();
    expect_below_one_ulp(Function::name, inputs, on_host<Function>(inputs));
  });
}

TEST(MathAccuracy, ScalarArgumentsArePromotedAsInCmath) {
  static_assert(std::is_same_v<decltype(lockstep::pow(2.0F, 2.0F)), float>);
  static_assert(std::is_same_v<decltype(lockstep::pow(2.0F, 2)), double>);
  EXPECT_EQ(lockstep::pow(10, -1), 0.1);
  EXPECT_EQ(lockstep::exp(0), 1);
}

LOCKSTEP_SUITE(MathCases);

template <class Function, class Backend, class T>
T one(T x, T y = 0) {
  return over_views<Function, Backend>(Inputs<T>{{x}, {y}})[0];
}

TYPED_TEST(MathCases, ThatBreakOtherLibraries) {
  const auto exp = one<ExpUnderTest, TypeParam, double>;
  EXPECT_TRUE(same_bits(exp(DBL_MAX, 0), HUGE_VAL));
  EXPECT_TRUE(same_bits(exp(-DBL_MAX, 0), 0.0));
  EXPECT_NEAR(exp(709.782712, 0), 1.7976915288326598e308, 0x1p971);
  EXPECT_NEAR(exp(-709.5, 0), 7.38014831401258e-309, 0x1p-1074);

  const auto pow = one<PowUnderTest, TypeParam, float>;
  EXPECT_EQ(pow(343.1018F, -16.14939F), 0x1.f9ap-137F);
  EXPECT_EQ(pow(-4, 2), 16);
  EXPECT_EQ(pow(5, 2), 25);
  EXPECT_EQ((one<PowUnderTest, TypeParam>(10.0, -1.0)), 0.1);

  const auto sin = one<SinUnderTest, TypeParam, double>;
  const auto cos = one<CosUnderTest, TypeParam, double>;
  EXPECT_EQ(cos(0, 0), 1);
  EXPECT_EQ(cos(M_PI, 0), -1);
  EXPECT_TRUE(same_bits(sin(-0.0, 0), -0.0));
  EXPECT_NEAR(sin(1e22, 0), -0x1.b453ab76bf397p-1, 0x1p-53);
  EXPECT_NEAR(cos(6381956970095103 * 0x1p797, 0), -0x1.14ae72e6ba22fp-61, 0x1p-113);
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
  for_each_function([](auto types) {
    using Function = typename decltype(types)::type;
    static const auto inputs = numpy_inputs<typename decltype(types)::second_type>();
    ASSERT_GT(inputs.x.size(), 1000U);
    expect_below_one_ulp(Function::name, inputs, over_views<Function, TypeParam>(inputs));
  });
}

}  // namespace
}  // namespace test
