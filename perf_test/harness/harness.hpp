// Times contenders on a problem with Google Benchmark, checks their results, and prints ratios.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "peers/problems.hpp"

namespace bench {

struct Problem {
  /// "operation/space/type/size..."
  std::string name;
  /// Times are given for one item.
  double items;
  /// Read plus written, or 0 where bandwidth says nothing.
  double bytes;
  bool on_gpu;
};

struct Prepared {
  Timed timed;
  /// Runs after the timing. It throws if the result is wrong, and may return a remark.
  std::function<std::string()> check;
};

/// Ratios compare the slowest contender whose name begins with "lockstep" to each of the others.
/// `prepare` is called only if the filter chooses this benchmark.
void add(const Problem& problem, const std::string& contender, std::function<Prepared()> prepare);

void require(bool condition, const std::string& otherwise);

/// Each benchmark program defines these: for the calls that were tuned, and for all other forms of
/// call. `files` are the arguments that are not options.
void add_benchmarks(const std::vector<std::string>& files);
void add_other_forms();

}  // namespace bench
