#include <cfenv>

#include "math/functions.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {

namespace {

template <class T>
std::vector<T> ramp(int size) {
  std::vector<T> values(size);
  for (int i = 0; i < size; ++i) values[i] = static_cast<T>(i + 1) / 64;
  return values;
}

LOCKSTEP_SUITE(MathViews);

TYPED_TEST(MathViews, GiveTheBitsOfScalarCallsOnTheHost) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    const auto inputs = hard_and_random_inputs<T>(true);
    const InputsOn<T, TypeParam> device(inputs);
    for (const MathFunction& function : math_functions) {
      const auto expected = on_host(function.id, inputs);
      EXPECT_TRUE(are_same_bits(device.over_views(function.id), expected)) << function.name;
      EXPECT_TRUE(are_same_bits(device.in_a_users_kernel(function.id), expected)) << function.name;
    }
  });
}

TYPED_TEST(MathViews, TransformRoundsEachOperationOfAFormula) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    const auto inputs = hard_and_random_inputs<T>(true);
    std::vector<T> expected;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      // Through memory, so that nothing is fused.
      const T x = inputs.x[i];
      const T y = inputs.y[i];
      const volatile T terms[] = {x * y, static_cast<T>(0.1) * lockstep::sin(x),
                                  lockstep::cos(x) / 3, x + T{0x1p20}, x * 0};
      T sum = terms[0] + terms[1] - terms[2];
      sum += terms[3] - T{0x1p20};
      sum *= x < y || std::isnan(y) ? 1 : 2 - terms[4];
      expected.push_back(!(x >= y) && x != 0 ? sum : lockstep::fmin(terms[4] + y, T{0.5}));
    }
    EXPECT_TRUE(are_same_bits(InputsOn<T, TypeParam>(inputs).formula(), expected));
  });
}

TYPED_TEST(MathViews, SincosAndThePredicatesAgreeWithTheOtherFunctions) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    const auto inputs = hard_and_random_inputs<T>(false);
    const InputsOn<T, TypeParam> device(inputs);
    const auto exec = TypeParam::exec();
    const Buffer<char, TypeParam> bytes(3 * inputs.size(), 7);
    const auto answers = [&](int k) {
      return typename Buffer<T, TypeParam>::template View<bool*>(
          reinterpret_cast<bool*>(bytes.data()) + k * inputs.size(), inputs.size());
    };
    lockstep::isnan(exec, device.x.view(), answers(0));
    lockstep::isinf(exec, device.x.view(), answers(1));
    lockstep::isfinite(exec, device.x.view(), answers(2));
    std::vector<char> expected;
    for (const T x : inputs.x) expected.push_back(std::isnan(x) ? 1 : 0);
    for (const T x : inputs.x) expected.push_back(std::isinf(x) ? 1 : 0);
    for (const T x : inputs.x) expected.push_back(std::isfinite(x) ? 1 : 0);
    EXPECT_TRUE(bytes.download() == expected);

    lockstep::sincos(exec, device.x.view(), device.x.view(), device.y.view());
    EXPECT_TRUE(are_same_bits(device.x.download(), on_host(Math::sin, inputs)));
    EXPECT_TRUE(are_same_bits(device.y.download(), on_host(Math::cos, inputs)));
    EXPECT_TRUE(throws("the two outputs overlap", [&] {
      lockstep::sincos(exec, device.x.view(), device.y.view(), device.y.view());
    }));
  });
}

TYPED_TEST(MathViews, TakeANumberForEitherSideAtEveryLength) {
  for (int length = 1; length <= 33; ++length) {
    const Buffer<double, TypeParam> doubles(length, 1e308);
    const Buffer<float, TypeParam> floats(2 * length, 3);
    const auto every_second = floats.template strided<float*>(0, length, 2);
    lockstep::fmod(TypeParam::exec(), doubles.view(), 0.5, doubles.view());
    lockstep::fmod(TypeParam::exec(), 1e20, every_second, every_second);
    lockstep::fma(TypeParam::exec(), 2, floats.view(), 1, floats.view());
    std::vector<float> expected(2 * length, 7);
    for (int i = 0; i < length; ++i) expected[2 * i] = 5;
    ASSERT_EQ(doubles.download(), std::vector<double>(length, 0));
    ASSERT_EQ(floats.download(), expected);
  }
}

TYPED_TEST(MathViews, WorkInPlaceAtEveryLengthAndAlignment) {
  for_each_real([](auto real) {
    using T = typename decltype(real)::type;
    for (int length = 0; length <= 35; ++length) {
      const int first = length % 5;
      std::vector<T> expected = ramp<T>(40);
      const Buffer<T, TypeParam> x(expected);
      const auto part = x.template strided<T*>(first, length, 1);
      lockstep::log(TypeParam::exec(), part, part);
      for (int i = first; i < first + length; ++i) expected[i] = lockstep::log(expected[i]);
      ASSERT_TRUE(are_same_bits(x.download(), expected)) << length;
    }
  });
}

TYPED_TEST(MathViews, MayDifferInLayoutAndLeavePaddingAlone) {
  // A GPU thread takes several elements of the larger ones.
  for (const auto& [planes, rows] : {std::pair(3, 301), std::pair(3, 13001), std::pair(130, 301)}) {
    const std::vector<double> values = ramp<double>(planes * rows * 7);
    const Buffer<double, TypeParam> in(values);
    std::vector<double> expected(planes * rows * 9, -1);
    const Buffer<double, TypeParam> out(expected);
    using Left =
        typename Buffer<double, TypeParam>::template View<const double***, Kokkos::LayoutLeft>;
    using Right = typename Buffer<double, TypeParam>::template View<double***>;
    lockstep::atan2(TypeParam::exec(), Left(in.data(), planes, rows, 7),
                    Right(in.data(), planes, rows, 7),
                    out.template strided<double***>(1, planes, rows * 9, rows, 9, 7, 1));
    for (int row = 0; row < planes * rows; ++row) {
      for (int k = 0; k < 7; ++k) {
        expected[1 + row * 9 + k] = lockstep::atan2(
            values[row / rows + planes * (row % rows + rows * k)], values[row * 7 + k]);
      }
    }
    EXPECT_TRUE(are_same_bits(out.download(), expected));
  }
}

TYPED_TEST(MathViews, WorkInPlaceOnALongStridedView) {
  constexpr int size = 300007;
  std::vector<float> expected = ramp<float>(2 * size);
  const Buffer<float, TypeParam> data(expected);
  const auto odd = data.template strided<float*>(1, size, 2);
  lockstep::hypot(TypeParam::exec(), odd, 3, odd);
  for (int i = 1; i < 2 * size; i += 2) expected[i] = lockstep::hypot(expected[i], 3.0F);
  EXPECT_TRUE(are_same_bits(data.download(), expected));
}

TYPED_TEST(MathViews, GiveTheSameBitsForArraysThatNoCacheHolds) {
  constexpr int period = 1001;
  constexpr int size = period * 2100;
  const std::vector<double> pattern = ramp<double>(period);
  const auto repeated = [&](auto f) {
    std::vector<double> values(size);
    for (int i = 0; i < size; ++i) values[i] = i < period ? f(pattern[i]) : values[i - period];
    return values;
  };
  const Buffer<double, TypeParam> x(repeated([](double v) { return v; }));
  const Buffer<double, TypeParam> y(size, 0);
  lockstep::sincos(TypeParam::exec(), x.view(), x.view(), y.view());
  lockstep::exp(TypeParam::exec(), y.view(), y.view());
  EXPECT_TRUE(are_same_bits(x.download(), repeated([](double v) { return lockstep::sin(v); })));
  EXPECT_TRUE(are_same_bits(y.download(),
                            repeated([](double v) { return lockstep::exp(lockstep::cos(v)); })));
}

TYPED_TEST(MathViews, MayHaveRankZeroOrInterleave) {
  const Buffer<float, TypeParam> x({4, 0, 9, 0, 16});
  const typename Buffer<float, TypeParam>::template View<float> last(x.data() + 4);
  lockstep::sqrt(TypeParam::exec(), last, last);
  lockstep::sqrt(TypeParam::exec(), x.template strided<float*>(0, 2, 2),
                 x.template strided<float*>(1, 2, 2));
  EXPECT_EQ(x.download(), (std::vector<float>{4, 2, 9, 3, 4}));
}

TYPED_TEST(MathViews, ThrowOnMismatchOrPartialOverlapAndWriteNothing) {
  const Buffer<double, TypeParam> x(ramp<double>(10));
  const auto part = [&](int first, int size) {
    return x.template strided<double*>(first, size, 1);
  };
  EXPECT_TRUE(throws("lockstep::exp: an input has extents (4) but needs (5)",
                     [&] { lockstep::exp(TypeParam::exec(), part(0, 4), part(5, 5)); }));
  EXPECT_TRUE(throws("overlap", [&] { lockstep::exp(TypeParam::exec(), part(0, 5), part(1, 5)); }));
  EXPECT_EQ(x.download(), ramp<double>(10));
}

TYPED_TEST(MathViews, IgnoreAndRestoreTheCallersRoundingMode) {
  const Inputs<double> inputs{ramp<double>(100), ramp<double>(100), ramp<double>(100)};
  const auto expected = on_host(Math::sin, inputs);
  std::fesetround(FE_UPWARD);
  const auto actual = InputsOn<double, TypeParam>(inputs).over_views(Math::sin);
  const volatile double tiny = 0x1p-80;
  const volatile double sum = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_GT(sum, 1);
  EXPECT_TRUE(are_same_bits(actual, expected));
}

}  // namespace
}  // namespace test
