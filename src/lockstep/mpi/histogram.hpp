// Histograms of the samples of all ranks. Every call is collective, blocks, and gives each rank the
// result that one process would get from all samples.
#pragma once

#include <cstdint>
#include <functional>

#include <lockstep/core/transfer.hpp>
#include <lockstep/histogram.hpp>
#include <lockstep/mpi/id_table.hpp>
#include <lockstep/mpi/totals.hpp>

namespace lockstep::mpi {
namespace detail {

using lockstep::detail::Absent;
using lockstep::detail::Index;

/// Numbers that differ for bins that do.
template <class Exec, class Edge>
std::vector<std::int64_t> fingerprint(const Exec& /*exec*/, const EvenBins<Edge>& bins) {
  const auto bits = [&](int k) {
    return lockstep::detail::bit_cast<std::int64_t>(bins.template edge<double>(k));
  };
  const auto integer = [&](int k) { return bins.template edge<std::int64_t>(k); };
  return {bins.count(), bits(0), bits(bins.count()), integer(0), integer(bins.count())};
}

template <class Exec>
std::vector<std::int64_t> fingerprint(const Exec& exec, const EdgeBins<Exec>& bins) {
  std::uint64_t sum = 0;
  const auto* words = reinterpret_cast<const char*>(bins.rule().edges);
  for (const char byte : lockstep::detail::download(
           exec, words, (bins.count() + Index{1}) * sizeof(*bins.rule().edges)))
    sum = scramble(sum + static_cast<unsigned char>(byte) + 1);
  return {bins.count(), static_cast<std::int64_t>(sum), bins.rule().closed ? 1 : 0, 0, 0};
}

inline Index total_samples(MPI_Comm comm, std::size_t own) {
  std::vector<std::uint64_t> total{own};
  add_over_ranks(comm, total);
  return static_cast<Index>(total[0]);
}

template <class Count>
struct WriteCounts {
  const std::uint64_t* totals;
  lockstep::detail::Strided<Count, 1> counts;
  bool accumulate;

  LOCKSTEP_INLINE void operator()(Index i) const {
    counts(i) =
        static_cast<Count>(totals[i] + (accumulate ? static_cast<std::uint64_t>(counts(i)) : 0));
  }
};

/// Combines the passes of a weighted histogram across ranks, through the host.
struct ShareWithRanks {
  MPI_Comm comm;

  template <class Exec, class T>
  void operator()(const Exec& exec, T* cells, Index count) const {
    std::vector<T> on_host = lockstep::detail::download(exec, cells, count);
    if constexpr (std::is_same_v<T, int>) {
      minimize_over_ranks(comm, on_host);
    } else {
      add_over_ranks(comm, on_host);
    }
    lockstep::detail::upload(exec, on_host, cells);
  }
};

}  // namespace detail

/// As `lockstep::bins_over_range`.
template <class Exec, class Samples, class Mask = detail::Absent, class Tallies = detail::Absent>
auto bins_over_range(const Exec& exec, MPI_Comm comm, const Samples& samples, std::int64_t count,
                     const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace lockstep::detail;
  static_assert(check_samples<Exec, Samples, Mask>());
  const char* function = "mpi::bins_over_range";
  const Region region(function);
  std::vector<std::uint64_t> ends;
  detail::together(comm, [&] {
    const auto own = find_ends(exec, function, samples, options);
    ends = {own.least, ~std::uint64_t{own.greatest}};
  });
  detail::require_same_on_all_ranks(comm, function, "the numbers of bins", {count});
  detail::minimize_over_ranks(comm, ends);
  return bins_between<Value<Samples>>(count, ends[0], ~ends[1]);
}

/// As `lockstep::histogram` of one channel. All ranks must give the same bins.
template <class Exec, class Samples, class Bins, class Counts, class Mask = detail::Absent,
          class Tallies = detail::Absent>
void histogram(const Exec& exec, MPI_Comm comm, const Samples& samples, const Bins& bins,
               const Counts& counts, const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace lockstep::detail;
  using Count = Value<Counts>;
  static_assert(check_samples<Exec, Samples, Mask>() && check_counts<Exec, Counts, 1, Tallies>());
  const char* function = "mpi::histogram";
  const Region region(function);
  const Index size = bins.count();
  Array<std::uint64_t, Exec> cells;
  Strided<std::uint64_t, 2> tallies;
  std::vector<std::uint64_t> totals;
  detail::together(comm, [&] {
    require_extents(function, "counts", counts, {size}, "to match the bins");
    require_separate_outputs(function, counts, options, samples);
    tallies = tallies_for<std::uint64_t>(function, 1, options);
    cells = allocate<std::uint64_t>(exec, "lockstep::mpi::histogram::cells", size + 3);
    using Part = Borrowed<std::uint64_t, typename Exec::memory_space>;
    lockstep::histogram(exec, samples, bins, Part(cells.data(), size),
                        options.accumulate(false).tallies(Part(cells.data() + size, 3)));
    totals = download(exec, cells.data(), size + 3);
  });
  detail::require_same_on_all_ranks(comm, function, "the bins", detail::fingerprint(exec, bins));
  const Index all = detail::total_samples(comm, samples.size());
  detail::together(comm, [&] { require_no_wrap<Count>(function, all, options.accumulates); });
  detail::add_over_ranks(comm, totals);
  upload(exec, totals, cells.data());
  const char* label = "lockstep::mpi::histogram::write";
  for_each_index(
      exec, label, size,
      detail::WriteCounts<Count>{cells.data(), strided<Count, 1>(counts), options.accumulates});
  for_each_index(
      exec, label, is_present<Tallies> ? 3 : 0,
      detail::WriteCounts<std::uint64_t>{
          cells.data() + size, {tallies.data, {3}, {tallies.strides[1]}}, options.accumulates});
  exec.fence();
}

/// As `lockstep::weighted_histogram`. The sums do not depend on which rank has which sample.
template <class Exec, class Samples, class Weights, class Bins, class Sums,
          class Mask = detail::Absent, class Tallies = detail::Absent>
void weighted_histogram(const Exec& exec, MPI_Comm comm, const Samples& samples,
                        const Weights& weights, const Bins& bins, const Sums& sums,
                        const HistogramOptions<Mask, Tallies>& options = {}) {
  using namespace lockstep::detail;
  static_assert(check_axis<Exec, Samples, Bins, Mask>() &&
                check_weights<Exec, Samples, Weights, Sums, 1, Tallies>());
  const char* function = "mpi::weighted_histogram";
  const Region region(function);
  std::function<void()> sum;
  detail::together(comm, [&] {
    const auto keep = [&](auto source, auto each_weight, auto destination) {
      sum = [=] {
        sum_weights(exec, source, each_weight, destination, options.accumulates,
                    detail::ShareWithRanks{comm});
      };
    };
    check_sums(function, keep, make_axis(samples, bins), {bins.count()}, weights, sums, options,
               samples);
  });
  detail::require_same_on_all_ranks(comm, function, "the bins", detail::fingerprint(exec, bins));
  require_summable(function, detail::total_samples(comm, samples.size()));
  sum();
  exec.fence();
}

}  // namespace lockstep::mpi
