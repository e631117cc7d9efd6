// The symbolic phase: adds fill one level at a time, each by counting, scanning and storing.
#pragma once

#include <stdexcept>
#include <string>

#include <lockstep/sparse/ilu/fill_round.hpp>

namespace lockstep::detail {

/// Terabytes. Beyond this even the counting would not end.
constexpr Index max_factor_entries = Index{1} << 36;

/// `offset_limit` is the most that the caller's offset type can count.
inline void require_countable(Index entries, Index offset_limit) {
  if (entries <= smaller(offset_limit, max_factor_entries)) return;
  throw std::overflow_error(
      "lockstep::Ilu: the factors have at least " + std::to_string(entries) +
      " entries, more than " +
      (offset_limit < max_factor_entries ? "A's offset type can count" : "the limit of 2^36") +
      "; lower the level of fill, or order dense rows and columns last");
}

/// A lower bound on the entries after the round, in time that does not depend on them.
template <class Exec>
LOCKSTEP_LAUNCHER Index least_entries_after(const Exec& exec, FillRound round) {
  return sum_of(
      exec, "lockstep::Ilu::bound_fill", round.old[0].rows, KOKKOS_LAMBDA(Index row) {
        const Levelled& lower = round.old[FillRound::lower];
        Index least = lower.size(row) + round.old[FillRound::upper].size(row);
        for (Index p = lower.begin(row); p < lower.end(row); ++p) {
          const Span span = round.reached_through(p);
          least = larger(least, span.end - span.begin);
        }
        return least + 1;
      });
}

template <class Exec>
void run_fill_round(const Exec& exec, const FillRound& round, Crew crew) {
  const char* label = "lockstep::Ilu::fill";
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (is_cuda<Exec>) {
    run_warps_by_ticket(exec, label, round.old[0].rows, crew.workers, crew.counter, 0, round);
  } else
#endif
  {
    run_by_ticket(exec, label, round.old[0].rows, crew, round);
  }
}

struct CopyOffsets {
  const std::size_t* from;
  std::size_t* to;
  LOCKSTEP_INLINE void operator()(Index i) const { to[i] = from[i]; }
};

/// Blocks.
template <class Exec>
Triangles add_fill(const Exec& exec, Triangles triangles, int level_of_fill, Index offset_limit) {
  const Index size = triangles.lower.rows;
  const Index work = size + triangles.lower_entries + triangles.upper_entries;
  require_countable(work, offset_limit);
  if (level_of_fill == 0 || size == 0) return triangles;

  FillRound round{1,
                  {{triangles.lower, nullptr}, {triangles.upper, nullptr}},
                  {},
                  nullptr,
                  (size / 1024 + 2) * 32};
  // On a device, as many workers as have their marks in 32 bytes an entry, in whole blocks.
  Crew crew{is_host<Exec> ? worker_count(exec, work, 4096)
                          : smaller<Index>(4096, (8 * work / round.words_per_worker / 4 + 1) * 4),
            256, nullptr};
  std::size_t* sizes[2] = {};
  const auto scratch = borrow_slab(exec, "lockstep::Ilu::fill_marks",
                                   {{round.marks, crew.workers * round.words_per_worker},
                                    {crew.counter, 1},
                                    {sizes[0], size + 1},
                                    {sizes[1], size + 1}});
  fill(exec, "lockstep::Ilu::clear", round.marks, crew.workers * round.words_per_worker, 0U);
  fill<Exec, Index>(exec, "lockstep::Ilu::clear", crew.counter, 1, 0);

  Index highest = 0;
  for (; round.level <= smaller<Index>(level_of_fill, 2 * highest + 1); ++round.level) {
    require_countable(least_entries_after(exec, round), offset_limit);
    Index entries[2] = {};
    for (const int side : {0, 1}) {
      round.grown[side] = {sizes[side], nullptr, nullptr};
      fill<Exec, std::size_t>(exec, "lockstep::Ilu::clear", sizes[side] + size, 1, 0);
    }
    run_fill_round(exec, round, crew);
    for (const int side : {0, 1}) {
      counts_to_offsets(exec, "lockstep::Ilu::scan_fill", sizes[side], size + 1);
      entries[side] = static_cast<Index>(read_on_host(exec, sizes[side] + size));
    }
    if (entries[0] == triangles.lower_entries && entries[1] == triangles.upper_entries) continue;
    require_countable(size + entries[0] + entries[1], offset_limit);

    Triangles next{{}, {}, {}, entries[0], entries[1]};
    for (const int side : {0, 1}) {
      GrownTriangle& to = round.grown[side];
      next.storage[side] = borrow_slab(
          exec, "lockstep::Ilu::fill",
          {{to.offsets, size + 1}, {to.columns, entries[side]}, {to.levels, entries[side]}});
      for_each_index(exec, "lockstep::Ilu::copy_offsets", size + 1,
                     CopyOffsets{sizes[side], to.offsets});
      (side == 0 ? next.lower : next.upper) = {size, to.offsets, to.offsets + 1, to.columns};
    }
    run_fill_round(exec, round, crew);
    exec.fence();
    triangles = next;
    round.old[0] = {next.lower, round.grown[0].levels};
    round.old[1] = {next.upper, round.grown[1].levels};
    highest = round.level;
  }

  for (int side = 0; side < 2 && highest > 0; ++side) {
    const Levelled& rows = round.old[side];
    const Index entries = side == 0 ? triangles.lower_entries : triangles.upper_entries;
    // These arrays were allocated above, and the levels have done their job.
    sort_rows(exec, segments(size, entries, rows.begins), const_cast<int*>(rows.columns),
              const_cast<int*>(rows.levels));
  }
  exec.fence();
  return triangles;
}

}  // namespace lockstep::detail
