#include "harness/harness.hpp"

#include <benchmark/benchmark.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <stdexcept>

#include "harness/data.hpp"
#include "versions.hpp"

namespace bench {

#ifdef KOKKOS_ENABLE_CUDA
__global__ void copy_16_bytes_a_thread(const uint4* from, uint4* to) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  to[i] = from[i];
}
#endif

namespace {

constexpr int samples = 9;

struct Result {
  std::string contender;
  double seconds;
  std::string remark;

  bool is_ours() const { return contender.rfind("lockstep", 0) == 0; }
};

struct Row {
  Problem problem;
  std::vector<Result> results;
};

struct Report {
  std::vector<Row> rows;
  int failures = 0;
};

Report& report() {
  static Report instance;
  return instance;
}

// Host time for one call. On a GPU that includes waiting for it.
double measure(const Timed& timed, bool on_gpu, int repeats) {
  if (timed.reset) timed.reset();
  Kokkos::fence();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) {
    timed.run();
    if (on_gpu) Kokkos::fence();
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
}

// Warms up, and returns how many calls make a sample of about a millisecond.
int calibrate(const Timed& timed, bool on_gpu) {
  double seconds = measure(timed, on_gpu, 1);
  if (timed.reset || seconds > 0.1) return 1;
  seconds = measure(timed, on_gpu, 1);
  return static_cast<int>(std::clamp(1e-3 / seconds, 1.0, 1e4));
}

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void run(benchmark::State& state, const Problem& problem, const std::string& contender,
         const Prepared& prepared) {
  const int repeats = calibrate(prepared.timed, problem.on_gpu);
  std::vector<double> times;
  while (state.KeepRunning()) {
    // What is slow needs fewer samples.
    if (std::accumulate(times.begin(), times.end(), 0.0) < 0.25)
      times.push_back(measure(prepared.timed, problem.on_gpu, repeats));
    state.SetIterationTime(times.back());
  }
  const Result result{contender, median(times), prepared.check()};
  state.counters["median_seconds"] = result.seconds;
  auto& rows = report().rows;
  auto row = std::find_if(rows.begin(), rows.end(),
                          [&](const Row& known) { return known.problem.name == problem.name; });
  if (row == rows.end()) row = rows.insert(row, {problem, {}});
  row->results.push_back(result);
}

// Bytes read plus written in a second.
double gpu_copy_bandwidth() {
#ifdef KOKKOS_ENABLE_CUDA
  constexpr Index bytes = Index{1} << 30;
  const auto from = tile<Kokkos::Cuda>(uniform<float>(1 << 16, 0, 1), bytes / 4);
  const auto to = tile<Kokkos::Cuda>(std::vector<float>(1 << 16), bytes / 4);
  const Timed copy{[&] {
    copy_16_bytes_a_thread<<<bytes / 16 / 256, 256>>>(reinterpret_cast<const uint4*>(from.data()),
                                                      reinterpret_cast<uint4*>(to.data()));
  }};
  std::vector<double> times(samples);
  for (double& time : times) time = measure(copy, true, 1);
  return 2 * bytes / median(times);
#else
  return 0;
#endif
}

void print_row(const Row& row, double copy_bandwidth) {
  double ours = 0;
  for (const Result& result : row.results)
    ours = result.is_ours() ? std::max(ours, result.seconds) : ours;
  std::printf("| %s", row.problem.name.c_str());
  for (const Result& result : row.results) {
    std::printf(" | %s %.4g ns", result.contender.c_str(),
                1e9 * result.seconds / row.problem.items);
    const double bandwidth = row.problem.bytes / result.seconds;
    if (result.is_ours() && bandwidth > 0) {
      std::printf(row.problem.on_gpu ? " (%.0f%%)" : " (%.1f GB/s)",
                  row.problem.on_gpu ? 100 * bandwidth / copy_bandwidth : bandwidth / 1e9);
    }
    if (!result.is_ours() && ours > 0) std::printf(" (%.2fx)", result.seconds / ours);
    if (!result.remark.empty()) std::printf(", %s", result.remark.c_str());
  }
  std::printf("\n");
}

void print_ratios(double copy_bandwidth) {
  std::printf("\nBuilt with %s; %d-bit vectors; %d host threads.\n", LOCKSTEP_BENCH_VERSIONS,
              8 * LOCKSTEP_VECTOR_BYTES, Kokkos::DefaultHostExecutionSpace().concurrency());
  std::printf(
      "Median time an item. Nx: the peer takes N times as long as lockstep's slowest form.\n");
  if (copy_bandwidth > 0)
    std::printf("N%%: share of the GPU's copy bandwidth, %.0f GB/s.\n", copy_bandwidth / 1e9);
  for (const Row& row : report().rows) print_row(row, copy_bandwidth);
}

}  // namespace

void add(const Problem& problem, const std::string& contender, std::function<Prepared()> prepare) {
  const auto body = [=, prepare = std::move(prepare)](benchmark::State& state) {
    try {
      run(state, problem, contender, prepare());
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
      ++report().failures;
    }
  };
  benchmark::RegisterBenchmark((problem.name + "/" + contender).c_str(), body)
      ->UseManualTime()
      ->Iterations(samples)
      ->Unit(benchmark::kMicrosecond);
}

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

}  // namespace bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const Kokkos::ScopeGuard kokkos(argc, argv);
  bench::add_benchmarks({argv + 1, argv + argc});
  bench::add_other_forms();
  // Before and after, since a GPU that has worked hard may slow down for a while.
  const double bandwidth_before = bench::gpu_copy_bandwidth();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  bench::print_ratios(std::max(bandwidth_before, bench::gpu_copy_bandwidth()));
  return bench::report().failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
