#include <cub/device/device_histogram.cuh>

#include "peers/cuda_memory.hpp"
#include "peers/declarations.hpp"

namespace bench {
namespace {

// One channel, or three of four.
template <class S>
void run_cub(Counting<S> p, void* scratch, std::size_t& bytes) {
  using Level = std::conditional_t<std::is_integral_v<S>, int, S>;
  const auto lower = static_cast<Level>(p.lower);
  const auto upper = static_cast<Level>(p.upper);
  if (p.channels == 1) {
    return require_success(cub::DeviceHistogram::HistogramEven(scratch, bytes, p.samples, p.counts,
                                                               p.bins + 1, lower, upper, p.pixels));
  }
  if constexpr (std::is_same_v<S, float> || sizeof(S) == 1) {
    const int levels = p.bins + 1;
#if CUB_MAJOR_VERSION >= 3
#define THREE(T, name, ...) const cuda::std::array<T, 3> name{__VA_ARGS__}
#else
#define THREE(T, name, ...) \
  T name[3] { __VA_ARGS__ }
#endif
    THREE(unsigned*, counts, p.counts, p.counts + p.bins, p.counts + 2 * p.bins);
    THREE(int, all_levels, levels, levels, levels);
    THREE(Level, lowers, lower, lower, lower);
    THREE(Level, uppers, upper, upper, upper);
    require_success(cub::DeviceHistogram::MultiHistogramEven<4, 3>(
        scratch, bytes, p.samples, counts, all_levels, lowers, uppers, p.pixels));
  }
}

}  // namespace

template <class S>
Timed cub_histogram(Counting<S> problem) {
  std::size_t bytes = 0;
  run_cub(problem, nullptr, bytes);
  return {[=, scratch = device_array<char>(bytes)]() mutable {
    run_cub(problem, scratch.get(), bytes);
  }};
}

Timed cub_histogram_by_edges(Counting<float> p, const float* edges) {
  const auto run = [=](void* scratch, std::size_t& bytes) {
    require_success(cub::DeviceHistogram::HistogramRange(scratch, bytes, p.samples, p.counts,
                                                         p.bins + 1, edges, p.pixels));
  };
  std::size_t bytes = 0;
  run(nullptr, bytes);
  return {[=, scratch = device_array<char>(bytes)]() mutable { run(scratch.get(), bytes); }};
}

template Timed cub_histogram(Counting<std::uint8_t>);
template Timed cub_histogram(Counting<std::uint16_t>);
template Timed cub_histogram(Counting<std::int32_t>);
template Timed cub_histogram(Counting<float>);
template Timed cub_histogram(Counting<double>);

}  // namespace bench
