#include <lockstep/mpi.hpp>

#include "mpi/part.hpp"
#include "support/backends.hpp"
#include "support/buffer.hpp"
#include "support/expect.hpp"
#include "support/random.hpp"

namespace test {
namespace {

/// The second rank gets none.
template <class T>
std::vector<T> share_of(const std::vector<T>& all) {
  std::vector<T> mine;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const int owner = static_cast<int>(i % size_of());
    if ((owner == 1 ? 0 : owner) == rank_in()) mine.push_back(all[i]);
  }
  return mine;
}

LOCKSTEP_SUITE(MpiHistogram);

TYPED_TEST(MpiHistogram, EqualsOneProcess) {
  const auto exec = TypeParam::exec();
  Random random(17);
  std::vector<double> samples(20001);
  std::vector<double> weights;
  std::vector<std::uint8_t> mask;
  for (double& sample : samples) {
    sample = random.integer(0, 99) == 0 ? NAN : random.uniform(-3, 5);
    weights.push_back(std::ldexp(random.uniform(-1, 1), random.integer(-90, 90)));
    mask.push_back(random.integer(0, 4) == 0 ? 0 : 1);
  }
  weights[6] = HUGE_VAL;
  const Buffer<double, TypeParam> all[] = {Buffer<double, TypeParam>(samples),
                                           Buffer<double, TypeParam>(weights)};
  const Buffer<double, TypeParam> own[] = {Buffer<double, TypeParam>(share_of(samples)),
                                           Buffer<double, TypeParam>(share_of(weights))};
  const Buffer<std::uint8_t, TypeParam> all_mask(mask);
  const Buffer<std::uint8_t, TypeParam> own_mask(share_of(mask));
  const auto all_options = lockstep::HistogramOptions{}.mask(all_mask.view()).accumulate();
  const auto own_options = lockstep::HistogramOptions{}.mask(own_mask.view()).accumulate();

  const auto found =
      lockstep::mpi::bins_over_range(exec, MPI_COMM_WORLD, own[0].view(), 37, own_options);
  const auto expected = lockstep::bins_over_range(exec, all[0].view(), 37, all_options);
  for (const int k : {0, 20, 37}) EXPECT_EQ(found.edge(k), expected.edge(k));

  const auto compare = [&](const auto& bins) {
    const int n = bins.count();
    const Buffer<std::int64_t, TypeParam> counts(2 * (n + 3), 5);
    const auto of_counts = [&](int first, int size) {
      return counts.template strided<std::int64_t*>(first, size, 2);
    };
    lockstep::histogram(exec, all[0].view(), bins, of_counts(0, n),
                        all_options.tallies(of_counts(2 * n, 3)));
    lockstep::mpi::histogram(exec, MPI_COMM_WORLD, own[0].view(), bins, of_counts(1, n),
                             own_options.tallies(of_counts(2 * n + 1, 3)));
    const Buffer<double, TypeParam> sums(counts.size(), 5);
    const auto of_sums = [&](int first, int size) {
      return sums.template strided<double*>(first, size, 2);
    };
    lockstep::weighted_histogram(exec, all[0].view(), all[1].view(), bins, of_sums(0, n),
                                 all_options.tallies(of_sums(2 * n, 3)));
    lockstep::mpi::weighted_histogram(exec, MPI_COMM_WORLD, own[0].view(), own[1].view(), bins,
                                      of_sums(1, n), own_options.tallies(of_sums(2 * n + 1, 3)));
    const auto counted = counts.download();
    const auto summed = sums.download();
    EXPECT_GT(counted[0], 5);
    for (std::size_t i = 0; i < counted.size(); i += 2) {
      EXPECT_EQ(counted[i + 1], counted[i]) << i / 2;
      EXPECT_TRUE(same_bits(summed[i + 1], summed[i])) << i / 2;
    }
  };
  compare(found);
  compare(lockstep::EdgeBins(exec, std::vector<double>{-1, 0, 0.25, 4}));
}

TYPED_TEST(MpiHistogram, RaisesOneRanksErrorOnAll) {
  const auto exec = TypeParam::exec();
  const int extra = rank_in() == size_of() - 1 ? 1 : 0;
  const Buffer<float, TypeParam> samples(10, 0.5);
  const Buffer<int, TypeParam> counts(4 + extra, -7);
  const Buffer<float, TypeParam> sums(4 + extra, -7);
  const auto count = [&](auto x, int bins) {
    return [=] {
      lockstep::mpi::histogram(exec, MPI_COMM_WORLD, x, lockstep::EvenBins(bins, 0, 1),
                               counts.view());
    };
  };
  EXPECT_TRUE(throws("counts has extents (5) but needs (4)", count(samples.view(), 4)));
  EXPECT_TRUE(throws("has extents (5) but needs (4)", [&] {
    lockstep::mpi::weighted_histogram(exec, MPI_COMM_WORLD, samples.view(), samples.view(),
                                      lockstep::EvenBins(4, 0, 1), sums.view());
  }));
  if (size_of() > 1) {
    EXPECT_TRUE(throws("the bins differ from those of rank 0", count(samples.view(), 4 + extra)));
  }
  EXPECT_EQ(counts.download(), std::vector<int>(4 + extra, -7));
}

TEST(MpiHistogramTotals, CarryAcrossAll128Bits) {
  using lockstep::detail::Uint128;
  std::vector<Uint128> values = {~Uint128{0}, ~std::uint64_t{0}};
  lockstep::mpi::detail::add_over_ranks(MPI_COMM_WORLD, values);
  EXPECT_TRUE(values[0] == Uint128{0} - size_of());
  EXPECT_TRUE(values[1] == Uint128{~std::uint64_t{0}} * size_of());
}

}  // namespace
}  // namespace test
