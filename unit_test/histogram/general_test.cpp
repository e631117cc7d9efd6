// Given edges, two axes, weights, and the range found from the data.
#include <algorithm>

#include "histogram/ranges.hpp"

namespace test {
namespace {

using lockstep::EvenBins;
using lockstep::TopEdge;

template <class Backend, class T = double, class S, class W, class Bins,
          class Options = lockstep::HistogramOptions<>>
std::vector<T> sum_weights(const std::vector<S>& samples, const std::vector<W>& weights,
                           const Bins& bins, Options options = {}) {
  const Buffer<S, Backend> x(samples);
  const Buffer<W, Backend> w(weights);
  const Buffer<T, Backend> sums(bins.count() + 3, 99);
  lockstep::weighted_histogram(Backend::exec(), x.view(), w.view(), bins,
                               sums.template strided<T*>(0, bins.count(), 1),
                               options.tallies(sums.template strided<T*>(bins.count(), 3, 1)));
  return sums.download();
}

TEST(HistogramReference, AddsWithoutRounding) {
  EXPECT_EQ(reference::exact_total({1e300, -0.75, -1e300}), -0.75);
  EXPECT_EQ(reference::exact_total({0x1p-1074, 0x1p-1074}), 0x1p-1073);
}

LOCKSTEP_SUITE(EdgeHistogram);

template <class Backend, class S, class Edge>
void expect_edges_compare_exactly() {
  Random random(22);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<Edge> edges = {0, 1};
    for (int i = random.integer(0, 60); i > 0; --i) {
      const Edge edge = random_bound<Edge>(random);
      if (std::isfinite(edge) && std::isfinite(neighbour(edge, 1)))
        edges.insert(edges.end(), {edge, neighbour(edge, 1)});
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    const int n = static_cast<int>(edges.size()) - 1;
    std::vector<S> samples = {std::numeric_limits<S>::quiet_NaN()};
    for (const long double edge : edges) {
      const auto near = static_cast<S>(std::clamp<long double>(
          edge, std::numeric_limits<S>::lowest(), std::numeric_limits<S>::max()));
      samples.insert(samples.end(), {neighbour(near, -1), near, neighbour(near, 1)});
    }
    const bool closed = trial % 2 == 0;
    Counts expected(n + 3);
    for (const long double x : samples) {
      const auto passed =
          std::count_if(edges.begin(), edges.end(), [=](long double edge) { return edge <= x; });
      ++expected[std::isnan(x)                 ? n + 2
                 : closed && x == edges.back() ? n - 1
                 : passed == 0                 ? n
                 : passed > n                  ? n + 1
                                               : passed - 1];
    }
    ASSERT_EQ(count<Backend>(samples, lockstep::EdgeBins(Backend::exec(), edges,
                                                         closed ? TopEdge::closed : TopEdge::open)),
              expected);
  }
}

TYPED_TEST(EdgeHistogram, ComparesMixedTypesExactly) {
  expect_edges_compare_exactly<TypeParam, float, double>();
  expect_edges_compare_exactly<TypeParam, float, std::uint64_t>();
  expect_edges_compare_exactly<TypeParam, std::int64_t, double>();
  expect_edges_compare_exactly<TypeParam, std::int64_t, std::int64_t>();
}

TYPED_TEST(EdgeHistogram, ThrowsOnBadEdges) {
  const auto make = [](const std::vector<double>& edges) {
    return [=] { lockstep::EdgeBins(TypeParam::exec(), edges); };
  };
  EXPECT_TRUE(throws("there are 1 edges", make({1})));
  EXPECT_TRUE(throws("edge 2 is not greater", make({0, 1, 1})));
  EXPECT_TRUE(throws("edge 1 is not a finite", make({0, HUGE_VAL})));
}

LOCKSTEP_SUITE(JointHistogram);

template <class Backend>
void expect_joint_counts_and_sums(int rows) {
  constexpr int columns = 200;
  Random random(23);
  std::vector<float> x(rows * columns);
  std::vector<std::int16_t> y(x.size());
  std::vector<std::uint8_t> keep(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = i % 1000 == 0 ? std::nanf("") : static_cast<float>(random.uniform(-0.1, 1.1));
    y[i] = static_cast<std::int16_t>(random.integer(-5, 105));
    keep[i] = static_cast<std::uint8_t>(random.integer(0, 3));
  }
  const Buffer<float, Backend> xs(x);
  const Buffer<std::int16_t, Backend> ys(y);
  const Buffer<std::uint8_t, Backend> mask(keep);
  const auto x_view = xs.template strided<float**>(0, rows, columns, columns, 1);
  const auto y_view = ys.template strided<std::int16_t**>(0, rows, 1, columns, rows);
  const auto mask_view = mask.template strided<std::uint8_t**>(0, rows, columns, columns, 1);
  const auto options = lockstep::HistogramOptions{}.mask(mask_view);
  const lockstep::EdgeBins y_bins(Backend::exec(), std::vector{0, 10, 100});

  for (const int n : {7, 100000}) {
    Counts expected(2 * n + 3);
    std::vector<float> expected_sums(2 * n);
    for (int i = 0; i < rows * columns; ++i) {
      if (keep[i] == 0) continue;
      const int row = reference::bin_of(x[i], n, 0, 1);
      const int value = y[i / columns + i % columns * rows];
      const int bin = row + n * (value < 10 ? 0 : 1);
      const int place = row == n + 1               ? 2 * n + 2
                        : row < 0 || value < 0     ? 2 * n
                        : row == n || value >= 100 ? 2 * n + 1
                                                   : bin;
      ++expected[place];
      if (place < 2 * n) expected_sums[place] += static_cast<float>(keep[i]);
    }
    const Buffer<std::int64_t, Backend> counts(2 * n + 3, 99);
    lockstep::histogram2d(Backend::exec(), x_view, y_view, EvenBins(n, 0, 1), y_bins,
                          counts.template strided<std::int64_t**>(0, n, 1, 2, n),
                          options.tallies(counts.template strided<std::int64_t*>(2 * n, 3, 1)));
    EXPECT_TRUE(counts.download() == expected);
    const Buffer<float, Backend> sums(2 * n, 99);
    lockstep::weighted_histogram2d(Backend::exec(), x_view, y_view, mask_view, EvenBins(n, 0, 1),
                                   y_bins, sums.template strided<float**>(0, n, 1, 2, n), options);
    EXPECT_TRUE(are_same_bits(sums.download(), expected_sums));
    EXPECT_TRUE(throws("the result has extents", [&] {
      lockstep::histogram2d(Backend::exec(), x_view, y_view, EvenBins(n, 0, 1), y_bins,
                            counts.template strided<std::int64_t**>(0, 2, n, n, 1));
    }));
  }
}

TYPED_TEST(JointHistogram, CountsAndWeighsMaskedPairsInFewBinsAndMany) {
  for (const int rows : {9, 301}) expect_joint_counts_and_sums<TypeParam>(rows);
}

LOCKSTEP_SUITE(WeightedHistogram);

TYPED_TEST(WeightedHistogram, IsAccurateInEachBinAndIndependentOfOrder) {
  Random random(24);
  for (const int n : {1, 50, 700, 30000}) {
    std::vector<int> samples(n == 700 ? 2000 : 100000);
    std::vector<double> weights(samples.size());
    std::vector<std::vector<double>> by_bin(n);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const int bin = samples[i] = random.integer(0, n - 1);
      // Bins differ in scale by far more than any one fixed point could cover.
      weights[i] = std::ldexp(random.uniform(-1, 1), bin % 50 * 40 - 1000 + random.integer(0, 30));
      by_bin[bin].push_back(weights[i]);
    }
    const std::vector<double> sums = sum_weights<TypeParam>(samples, weights, EvenBins(n, 0, n));
    for (int bin = 0; bin < n; ++bin) {
      const long double exact = reference::exact_total(by_bin[bin]);
      ASSERT_LE(std::fabs(sums[bin] - exact), 0x1.01p-53 * std::fabs(exact)) << bin;
    }
    std::reverse(samples.begin(), samples.end());
    std::reverse(weights.begin(), weights.end());
    EXPECT_TRUE(are_same_bits(sum_weights<TypeParam>(samples, weights, EvenBins(n, 0, n)), sums));
  }
}

TYPED_TEST(WeightedHistogram, RoundsOnceAndKeepsWhatIsNotFiniteInItsBin) {
  const double nan = std::nan("");
  const std::vector<std::vector<double>> by_bin = {{1e20, 1, -1e20},
                                                   {1, 0x1p-24},
                                                   {1, 0x1p-24, 0x1p-70},
                                                   {1 + 0x1p-23, 0x1p-24},
                                                   {-0x1p-150, -0x1p-151},
                                                   {0x1p-151},
                                                   {3e38, 3e38},
                                                   {1e300, -1e300},
                                                   {},
                                                   {1, HUGE_VAL},
                                                   {-HUGE_VAL, -HUGE_VAL, 5},
                                                   {HUGE_VAL, -HUGE_VAL},
                                                   {2, nan},
                                                   {7}};
  std::vector<int> samples;
  std::vector<double> weights;
  for (int bin = 0; bin < 14; ++bin) {
    samples.insert(samples.end(), by_bin[bin].size(), bin);
    weights.insert(weights.end(), by_bin[bin].begin(), by_bin[bin].end());
  }
  const std::vector<double> expected = {1, 1, 1 + 0x1p-23, 1 + 0x1p-22, -0x1p-149, 0,   HUGE_VAL,
                                        0, 0, HUGE_VAL,    -HUGE_VAL,   nan,       nan, 0,
                                        7, 0};
  EXPECT_TRUE(are_same_bits(sum_weights<TypeParam, float>(samples, weights, EvenBins(13, 0, 13)),
                            std::vector<float>(expected.begin(), expected.end())));
  EXPECT_EQ((sum_weights<TypeParam, double, int, double>(
                {0, -1}, {2, 3}, EvenBins(1, 0, 1), lockstep::HistogramOptions{}.accumulate())),
            (std::vector<double>{101, 102, 99, 99}));
  EXPECT_TRUE(throws("weights has extents (1) but needs (2)", [] {
    sum_weights<TypeParam, double, int, double>({0, 0}, {1}, EvenBins(1, 0, 1));
  }));
}

/// A far smaller weight outside the range makes a CPU take two passes, and changes no bin.
template <class Backend, class T, class W>
void expect_one_pass_to_equal_two(int size, int lowest_exponent, int exponents) {
  Random random(25);
  std::vector<float> samples(size);
  std::vector<W> weights(size);
  for (int i = 0; i < size; ++i) {
    samples[i] = static_cast<float>(random.integer(0, 3) == 0 ? random.uniform(0, 1) : 0.5);
    const double weight = random.integer(-1, 8) < 0 ? -1 : random.uniform(1, 1.99);
    const int exponent = random.integer(0, 1) == 0 ? exponents : random.integer(0, exponents);
    weights[i] = static_cast<W>(std::ldexp(weight, lowest_exponent + exponent));
  }
  const EvenBins bins(40, 0, 1);
  std::vector<T> in_one = sum_weights<Backend, T>(samples, weights, bins);
  samples.push_back(-1);
  std::vector<double> wider(weights.begin(), weights.end());
  wider.push_back(lowest_exponent < -900 ? 1 : 0x1p-1000);
  std::vector<T> in_two = sum_weights<Backend, T>(samples, wider, bins);
  in_one.resize(40);
  in_two.resize(40);
  EXPECT_TRUE(are_same_bits(in_one, in_two)) << size << " weights from 2^" << lowest_exponent;
}

TYPED_TEST(WeightedHistogram, HasTheSameBitsHoweverWideTheWeightsRange) {
  for (const int size : {1, 301, 2048, 2049, 70001}) {
    for (const int exponents : {0, 31, 32}) {
      for (const int lowest : {-1074, -1022, -160, 0, 925})
        expect_one_pass_to_equal_two<TypeParam, double, double>(size, lowest, exponents);
      for (const int lowest : {-160, 0, 90})
        expect_one_pass_to_equal_two<TypeParam, float, double>(size, lowest, exponents);
    }
    expect_one_pass_to_equal_two<TypeParam, double, float>(size, -140, 60);
    expect_one_pass_to_equal_two<TypeParam, double, std::int64_t>(size, 0, 52);
  }
}

TYPED_TEST(WeightedHistogram, RoundsOnceToFloatWhereADoubleWouldTie) {
  const Buffer<float, TypeParam> x({0, 0, 0, 1, 1, 1, 2, 2, 2});
  const Buffer<float, TypeParam> w(
      {1, 0x1p-24, 0x1p-59, 1, 0x3p-24, -0x1p-59, -1, -0x1p-24, -0x1p-59});
  const Buffer<float, TypeParam> sums(3, 99);
  lockstep::weighted_histogram(TypeParam::exec(), x.view(), w.view(), EvenBins(3, 0, 3),
                               sums.view());
  EXPECT_TRUE(are_same_bits(sums.download(), {1 + 0x1p-23F, 1 + 0x1p-23F, -1 - 0x1p-23F}));
}

LOCKSTEP_SUITE(DataRange);

TYPED_TEST(DataRange, SpansTheFiniteSamples) {
  const auto counts = [](const auto& samples) {
    const Buffer<typename std::decay_t<decltype(samples)>::value_type, TypeParam> buffer(samples);
    return count_view<TypeParam>(buffer.view(),
                                 lockstep::bins_over_range(TypeParam::exec(), buffer.view(), 3));
  };
  using Long = std::numeric_limits<std::int64_t>;
  EXPECT_EQ(counts(std::vector<float>{-3, std::nanf(""), 0, -1, HUGE_VALF, 3}),
            (Counts{1, 2, 1, 0, 1, 1}));
  EXPECT_EQ(counts(std::vector<float>{5, 5}), (Counts{0, 2, 0, 0, 0, 0}));
  EXPECT_EQ(counts(std::vector<float>{}), Counts(6));
  EXPECT_EQ(counts(std::vector<std::int64_t>{Long::max() - 3, Long::max() - 2, Long::max()}),
            (Counts{1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(counts(std::vector<std::int64_t>{Long::min()}), (Counts{1, 0, 0, 0, 0, 0}));

  const Buffer<float, TypeParam> samples({-9, 2, 8});
  const Buffer<std::uint8_t, TypeParam> mask({0, 1, 1});
  EXPECT_EQ(lockstep::bins_over_range(TypeParam::exec(), samples.view(), 3,
                                      lockstep::HistogramOptions{}.mask(mask.view()))
                .edge(1),
            4);
}

template <class Backend, class S>
void expect_ends_found_in_any_place() {
  for (const int size : {2, 17, 37, 3000, 2500001}) {
    for (const int first : {0, 1, 3}) {
      // Beyond the View lie values that would widen the range.
      std::vector<S> values(first + size + 1, 100);
      std::fill_n(values.begin() + first, size, 7);
      values[first + (first == 3 ? (size - 1) / 2 : 0)] = 2;
      values[first + size - 1] = 9;
      const Buffer<S, Backend> buffer(values);
      const auto bins = lockstep::bins_over_range(Backend::exec(),
                                                  buffer.template strided<S*>(first, size, 1), 7);
      ASSERT_EQ(bins.edge(0), 2) << size << " from " << first;
      ASSERT_EQ(bins.edge(6), 8) << size << " from " << first;
    }
  }
}

TYPED_TEST(DataRange, FindsTheEndsOfUnalignedViews) {
  expect_ends_found_in_any_place<TypeParam, float>();
  expect_ends_found_in_any_place<TypeParam, std::int64_t>();
  expect_ends_found_in_any_place<TypeParam, std::uint8_t>();
}

}  // namespace
}  // namespace test
