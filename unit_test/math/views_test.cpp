#include <cfenv>

#include "math/functions.hpp"
#include "support/expect.hpp"

namespace test {

template <class Function, class T>
struct CallOnScalars {
  T* x;
  const T* y;
  KOKKOS_FUNCTION void operator()(int i) const { x[i] = Function::on_scalars(x[i], y[i]); }
};

namespace {

template <class Function, class Backend, class T>
std::vector<T> in_a_users_kernel(const Inputs<T>& inputs) {
  const Buffer<T, Backend> x(inputs.x);
  const Buffer<T, Backend> y(inputs.y);
  Kokkos::parallel_for("test::scalars",
                       Kokkos::RangePolicy<typename Backend::Exec>(Backend::exec(), 0, x.size()),
                       CallOnScalars<Function, T>{x.data(), y.data()});
  return x.download();
}

template <class T>
std::vector<T> ramp(int size) {
  std::vector<T> values(size);
  for (int i = 0; i < size; ++i) values[i] = static_cast<T>(i + 1) / 64;
  return values;
}

LOCKSTEP_SUITE(MathViews);

TYPED_TEST(MathViews, GiveTheBitsOfScalarCallsOnTheHost) {
  for_each_function([](auto types) {
    using Function = typename decltype(types)::type;
    const auto inputs = hard_and_random_inputs<typename decltype(types)::second_type>();
    const auto expected = on_host<Function>(inputs);
    EXPECT_TRUE(are_same_bits(over_views<Function, TypeParam>(inputs), expected));
    EXPECT_TRUE(are_same_bits(in_a_users_kernel<Function, TypeParam>(inputs), expected));
  });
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
  const std::vector<double> values = ramp<double>(3 * 301 * 7);
  const Buffer<double, TypeParam> in(values);
  std::vector<double> expected(3 * 301 * 9, -1);
  const Buffer<double, TypeParam> out(expected);
  using Left =
      typename Buffer<double, TypeParam>::template View<const double***, Kokkos::LayoutLeft>;
  using Right = typename Buffer<double, TypeParam>::template View<double***>;
  lockstep::pow(TypeParam::exec(), Left(in.data(), 3, 301, 7), Right(in.data(), 3, 301, 7),
                out.template strided<double***>(1, 3, 301 * 9, 301, 9, 7, 1));
  for (int row = 0; row < 3 * 301; ++row) {
    for (int k = 0; k < 7; ++k) {
      expected[1 + row * 9 + k] =
          lockstep::pow(values[row / 301 + 3 * (row % 301 + 301 * k)], values[row * 7 + k]);
    }
  }
  EXPECT_TRUE(are_same_bits(out.download(), expected));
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
  const Inputs<double> inputs{ramp<double>(100), ramp<double>(100)};
  const auto expected = on_host<SinUnderTest>(inputs);
  std::fesetround(FE_UPWARD);
  const auto actual = over_views<SinUnderTest, TypeParam>(inputs);
  const volatile double tiny = 0x1p-80;
  const volatile double sum = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_GT(sum, 1);
  EXPECT_TRUE(are_same_bits(actual, expected));
}

}  // namespace
}  // namespace test
