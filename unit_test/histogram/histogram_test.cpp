#include <cmath>
#include <limits>
#include <map>

#include "histogram/counting.hpp"

namespace test {
namespace {

using lockstep::EvenBins;

// The counts that are not zero, by position.
template <class Backend, class S, class Bins>
std::map<int, std::int64_t> occupied(const std::vector<S>& samples, const Bins& bins) {
  std::map<int, std::int64_t> result;
  const Counts counts = count<Backend>(samples, bins);
  for (int i = 0; i < static_cast<int>(counts.size()); ++i) {
    if (counts[i] != 0) result[i] = counts[i];
  }
  return result;
}

LOCKSTEP_SUITE(Histogram);

TYPED_TEST(Histogram, PlacesRealsThatOtherLibrariesMisplace) {
  using Found = std::map<int, std::int64_t>;
  using B = TypeParam;
  EXPECT_EQ((occupied<B, float>({std::nextafter(1.0F, 0.0F)}, EvenBins(10, -1.0F, 1.0F))),
            (Found{{9, 1}}));
  EXPECT_EQ((occupied<B, float>({-1e-30F}, EvenBins(2, -1.0F, 1.0F))), (Found{{0, 1}}));
  EXPECT_EQ((occupied<B, double>({33}, EvenBins(126, 0.0, 126.0))), (Found{{33, 1}}));
  EXPECT_EQ((occupied<B, double>({1.0}, EvenBins(10, 0.9, 1.1))), (Found{{4, 1}}));
  for (int x = 116; x <= 128; ++x) {
    EXPECT_EQ((occupied<B, float>({static_cast<float>(x)}, EvenBins(151, 0.0F, 151.0F))),
              (Found{{x, 1}}));
  }
  EXPECT_EQ((count<B, float>({-3e38F, -1, 0, 2.9e38F}, EvenBins(4, -3e38F, 3e38F))),
            (Counts{1, 1, 1, 1, 0, 0, 0}));
  EXPECT_EQ((count<B, double>({std::nan(""), HUGE_VAL, -HUGE_VAL, -0.0, 1.0}, EvenBins(4, 0, 1))),
            (Counts{1, 0, 0, 0, 1, 2, 1}));
}

TYPED_TEST(Histogram, PlacesIntegersThatOtherLibrariesMisplace) {
  using Found = std::map<int, std::int64_t>;
  using B = TypeParam;
  using Long = std::numeric_limits<std::int64_t>;
  EXPECT_EQ((count<B, int>({2, 6, 7, 2, 3, 0, 2, 2, 6, 999}, EvenBins(7, 0, 12))),
            (Counts{1, 5, 0, 2, 1, 0, 0, 0, 1, 0}));
  EXPECT_EQ((count<B, std::int8_t>({-60, -1, 10, 63}, EvenBins(4, -60, 64))),
            (Counts{1, 1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(
      (occupied<B, std::int16_t>({-32768, -1, 0, 32766, 32767}, EvenBins(100, -32768, 32767))),
      (Found{{0, 1}, {49, 1}, {50, 1}, {99, 1}, {101, 1}}));
  EXPECT_EQ((count<B, std::int64_t>({Long::min(), -1, 0, Long::max() - 1},
                                    EvenBins(2, Long::min(), Long::max()))),
            (Counts{2, 2, 0, 0, 0}));
  EXPECT_EQ((count<B, std::uint8_t>({0, 1}, EvenBins(2, -0.5, 1.5))), (Counts{1, 1, 0, 0, 0}));
  EXPECT_EQ((occupied<B, std::uint8_t>({255}, EvenBins(256, 0, 256))), (Found{{255, 1}}));
}

TYPED_TEST(Histogram, CountsLongInputInFewBinsAndMany) {
  Random random(6);
  std::vector<float> samples(2500003);
  for (float& x : samples) x = static_cast<float>(random.integer(-50, 1050)) / 1000;
  std::fill_n(samples.begin() + 1000, 300000, 0.25F);
  std::map<float, std::int64_t> repeats;
  for (const float x : samples) ++repeats[x];
  for (const int n : {1, 2048, 20000, 100000, 1000000, 10000000}) {
    if (n > 1000000 && is_managed<TypeParam>()) continue;
    Counts expected(n + 3);
    for (const auto& [x, times] : repeats) {
      const int bin = reference::bin_of(x, n, 0.01, 0.99);
      expected[bin < 0 ? n : bin >= n ? bin + 1 : bin] += times;
    }
    EXPECT_TRUE(count<TypeParam>(samples, EvenBins(n, 0.01, 0.99)) == expected) << n << " bins";
  }
}

TYPED_TEST(Histogram, CountsLongInputOfEveryTypeFromAnUnalignedStart) {
  for_each_sample([](auto sample) {
    using S = typename decltype(sample)::type;
    const int rounds = static_cast<int>(100000 / sizeof(S));
    std::vector<S> samples(3 + 100 * rounds);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<S>(i * 7 % 100);
    const Buffer<S, TypeParam> buffer(samples);
    Counts expected(9, 10 * rounds);
    expected.insert(expected.end(), {4 * rounds, 6 * rounds, 0});
    EXPECT_EQ(count_view<TypeParam>(buffer.template strided<const S*>(3, 100 * rounds, 1),
                                    EvenBins(9, 4, 94)),
              expected);
  });
}

TYPED_TEST(Histogram, CountsMoreThanTwoToThe32SamplesOrRefuses) {
  if (is_managed<TypeParam>()) GTEST_SKIP() << "the other backends cover this size";
  // The rows all name the same bytes.
  const Buffer<std::uint8_t, TypeParam> row(3384529, 7);
  const auto samples = row.template strided<std::uint8_t**>(0, 1269, 0, 3384529, 1);
  const std::int64_t total = (std::int64_t{1} << 32) + 5;
  ASSERT_EQ(std::int64_t{1269} * 3384529, total);
  EXPECT_EQ(count_view<TypeParam>(samples, EvenBins(2, 0, 10)), (Counts{0, total, 0, 0, 0}));
  const Buffer<std::uint32_t, TypeParam> narrow(2, 9);
  EXPECT_TRUE(throws("4294967301 samples could overflow", [&] {
    lockstep::histogram(TypeParam::exec(), samples, EvenBins(2, 0, 10), narrow.view());
  }));
}

TYPED_TEST(Histogram, OverwritesUnlessAskedToAccumulate) {
  const Buffer<double, TypeParam> samples({0.1, 0.6, 0.7, 1.0});
  const Buffer<int, TypeParam> narrow(4, 9);
  lockstep::histogram(TypeParam::exec(), samples.view(),
                      EvenBins(2, 0, 1, lockstep::TopEdge::closed),
                      narrow.template strided<int*>(0, 2, 2));
  EXPECT_EQ(narrow.download(), (std::vector{1, 9, 3, 9}));
  EXPECT_EQ(count_view<TypeParam>(samples.view(), EvenBins(2, 0, 1),
                                  lockstep::HistogramOptions{}.accumulate()),
            (Counts{100, 101, 99, 100, 99}));
  EXPECT_EQ((count<TypeParam, double>({}, EvenBins(2, 0, 1))), Counts(5));
}

TYPED_TEST(Histogram, ThrowsOnBadCountsAndWritesNothing) {
  const Buffer<int, TypeParam> samples(8, 1);
  const Buffer<int, TypeParam> counts(3, 9);
  const auto exec = TypeParam::exec();
  EXPECT_TRUE(throws("counts has extents (3) but needs (4)", [&] {
    lockstep::histogram(exec, samples.view(), EvenBins(4, 0, 4), counts.view());
  }));
  EXPECT_TRUE(throws("accumulating could overflow", [&] {
    lockstep::histogram(exec, samples.view(), EvenBins(3, 0, 4), counts.view(),
                        lockstep::HistogramOptions{}.accumulate());
  }));
  EXPECT_TRUE(throws("overlap", [&] {
    lockstep::histogram(exec, counts.view(), EvenBins(3, 0, 4), counts.view());
  }));
  EXPECT_EQ(counts.download(), (std::vector{9, 9, 9}));
}

}  // namespace
}  // namespace test
