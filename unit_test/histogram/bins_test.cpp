#include "histogram/ranges.hpp"

namespace test {

template <class S>
struct IndexEach {
  lockstep::EvenBins<> bins;
  const S* samples;
  int* indices;
  KOKKOS_FUNCTION void operator()(int i) const { indices[i] = bins.index(samples[i]); }
};

namespace {

using lockstep::EvenBins;

TEST(HistogramReference, PlacesSamplesThatRoundingWouldMisplace) {
  EXPECT_EQ(reference::bin_of(1.0, 10, 0.9, 1.1), 4);
  EXPECT_EQ(reference::bin_of(-0x1p-1074, 2, -1e308, 1e308), 0);
  EXPECT_EQ(reference::bin_of(1, 3, 0x1p-1074, 3), 0);
  EXPECT_EQ(reference::bin_of(1, 3, 0, 3), 1);
}

TEST(EvenBins, IndexAndEdgeAreExactOnRandomRanges) {
  for_each_sample([](auto sample) {
    using S = typename decltype(sample)::type;
    Random random(3);
    for (int trial = 0; trial < 400; ++trial) {
      const Range range = random_range<S>(random, 30);
      const auto open = range.bins();
      const auto closed = range.bins(lockstep::TopEdge::closed);
      for (const S x : hard_samples<S>(range, random)) {
        const int bin = range.bin_of(x);
        ASSERT_EQ(open.index(x), bin) << "trial " << trial << ", sample " << +x;
        ASSERT_EQ(closed.index(x), x == range.upper ? range.count - 1 : bin) << "trial " << trial;
      }
      const int k = random.integer(0, range.count);
      const S edge = open.template edge<S>(k);
      ASSERT_TRUE(range.bin_of(edge) >= k || edge == std::numeric_limits<S>::max());
      ASSERT_TRUE(range.bin_of(neighbour(edge, -1)) < k || edge == neighbour(edge, -1));
    }
  });
}

TEST(EvenBins, EdgesHaveTheTypeOfTheBounds) {
  static_assert(std::is_same_v<decltype(EvenBins(2, 0.0F, 1.0F).edge(0)), float>);
  EXPECT_EQ(EvenBins(7, 0, 12).edge(1), 2);
  EXPECT_EQ(EvenBins(10, 0.9, 1.1).edge(5), std::nextafter(1.0, 2.0));
  EXPECT_TRUE(same_bits(EvenBins(2, -1.0, 1.0).edge(1), 0.0));
}

TEST(EvenBins, ThrowOnBadArguments) {
  EXPECT_TRUE(throws("number of bins is 0", [] { EvenBins(0, 0, 1); }));
  EXPECT_TRUE(throws("number of bins is -3", [] { EvenBins(-3, 0, 1); }));
  EXPECT_TRUE(throws("number of bins is 4294967297", [] { EvenBins((1LL << 32) + 1, 0, 1); }));
  EXPECT_TRUE(throws("lower is 1 but must be less than upper, 1", [] { EvenBins(2, 1.0F, 1); }));
  EXPECT_TRUE(throws("less than upper, -1", [] { EvenBins(2, 0U, -1); }));
  EXPECT_TRUE(throws("less than", [] { EvenBins(2, -0.0, 0.0); }));
  EXPECT_TRUE(throws("lower is not a finite", [] { EvenBins(2, -HUGE_VALF, 1); }));
  EXPECT_TRUE(throws("upper is not a finite", [] { EvenBins(2, 0, std::nan("")); }));
}

LOCKSTEP_SUITE(ExactBins);

TYPED_TEST(ExactBins, CountsAreExactOnRandomRanges) {
  for_each_sample([](auto sample) {
    using S = typename decltype(sample)::type;
    Random random(4);
    for (int trial = 0; trial < 100; ++trial) {
      const Range range = random_range<S>(random, 17);
      const std::vector<S> samples = hard_samples<S>(range, random);
      ASSERT_EQ(count<TypeParam>(samples, range.bins()),
                expected_counts(samples, range.count, range.lower, range.upper))
          << "trial " << trial;
    }
  });
}

// A CPU guesses bins only while few samples are close to an edge.
TYPED_TEST(ExactBins, CountsAreExactWhereFewSamplesAreHard) {
  for_each_real([](auto real) {
    using S = typename decltype(real)::type;
    Random random(6);
    for (int trial = 0; trial < 60; ++trial) {
      const Range range = random_range<S>(random, 12);
      const auto middle = static_cast<S>(
          std::clamp<long double>(range.lower + (range.upper - range.lower) / range.count / 2,
                                  std::numeric_limits<S>::lowest(), std::numeric_limits<S>::max()));
      const std::vector<S> hard = hard_samples<S>(range, random);
      std::vector<S> samples(131 * hard.size(), middle);
      Counts expected = expected_counts(hard, range.count, range.lower, range.upper);
      const Counts of_middle = expected_counts<S>({middle}, range.count, range.lower, range.upper);
      for (std::size_t i = 0; i < hard.size(); ++i) samples[131 * i] = hard[i];
      for (std::size_t k = 0; k < expected.size(); ++k)
        expected[k] += 130 * hard.size() * of_middle[k];
      ASSERT_EQ(count<TypeParam>(samples, range.bins()), expected) << "trial " << trial;

      const Buffer<S, TypeParam> x(samples);
      const Buffer<std::int64_t, TypeParam> counts(range.count, 99);
      lockstep::histogram2d(TypeParam::exec(), x.view(), x.view(), range.bins(),
                            EvenBins(1, range.lower, range.upper),
                            counts.template strided<std::int64_t**>(0, range.count, 1, 1, 1));
      expected.resize(range.count);
      ASSERT_EQ(counts.download(), expected) << "trial " << trial;
    }
  });
}

TYPED_TEST(ExactBins, IndexWorksInAUsersKernel) {
  for_each_real([](auto real) {
    using S = typename decltype(real)::type;
    Random random(5);
    for (int trial = 0; trial < 50; ++trial) {
      const Range range = random_range<S>(random, 30);
      const std::vector<S> samples = hard_samples<S>(range, random);
      const Buffer<S, TypeParam> in(samples);
      const Buffer<int, TypeParam> out(samples.size(), -7);
      Kokkos::parallel_for(
          "test::index",
          Kokkos::RangePolicy<typename TypeParam::Exec>(TypeParam::exec(), 0, in.size()),
          IndexEach<S>{range.bins(), in.data(), out.data()});
      const std::vector<int> indices = out.download();
      for (std::size_t i = 0; i < samples.size(); ++i)
        ASSERT_EQ(indices[i], range.bin_of(samples[i]));
    }
  });
}

}  // namespace
}  // namespace test
