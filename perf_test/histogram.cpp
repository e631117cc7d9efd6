#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <numeric>

#include <lockstep/histogram.hpp>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

/// Longer input repeats this many samples.
constexpr Index period = Index{1} << 22;

/// Not a power of two, except for bytes.
template <class S>
constexpr std::pair<double, double> range = std::is_floating_point_v<S> ? std::pair{-1.3, 2.9}
                                            : sizeof(S) == 1
                                                ? std::pair{std::is_signed_v<S> ? -128.0 : 0.0,
                                                            std::is_signed_v<S> ? 128.0 : 256.0}
                                            : sizeof(S) == 2 ? std::pair{7.0, 30011.0}
                                                             : std::pair{7.0, 5000011.0};

/// Positions within the range, from 0 to 1.
std::vector<double> positions(const std::string& distribution) {
  std::vector<double> values = uniform<double>(period, 0, 1);
  std::mt19937_64 engine(2);
  std::normal_distribution<double> normal;
  if (distribution == "constant") std::fill(values.begin(), values.end(), 0.4137);
  if (distribution == "gaussian") {
    for (double& value : values) value = 0.5 + 0.1 * normal(engine);
  }
  if (distribution == "image") {
    // Patches of even brightness, some of them saturated, with a little noise.
    double level = 0;
    for (double& value : values) {
      if (value < 0.002) level = 0.5 + 0.3 * normal(engine);
      value = level + 0.005 * normal(engine);
    }
  }
  for (double& value : values) value = std::clamp(value, 0.0001, 0.9999);
  return values;
}

template <class S>
const std::vector<S>& samples_of(const std::string& distribution) {
  static std::map<std::string, std::vector<S>> cache;
  std::vector<S>& samples = cache[distribution];
  if (!samples.empty()) return samples;
  const auto [lower, upper] = range<S>;
  for (const double position : positions(distribution)) {
    const double x = lower + (upper - lower) * position;
    samples.push_back(static_cast<S>(std::is_integral_v<S> ? std::floor(x) : x));
  }
  return samples;
}

struct Shape {
  std::string distribution;
  int log2_samples;
  int bins;
  int channels;

  int pixel_size() const { return channels == 1 ? 1 : 4; }
  Index samples() const { return Index{1} << log2_samples; }
};

/// The share of samples that `counts` has in a wrong bin.
template <class S>
double misplaced(const Shape& shape, const std::vector<unsigned>& counts) {
  const lockstep::EvenBins bins(shape.bins, range<S>.first, range<S>.second);
  const std::vector<S>& samples = samples_of<S>(shape.distribution);
  const Index distinct = std::min(period, shape.samples());
  std::vector<Index> excess(counts.begin(), counts.end());
  for (Index i = 0; i < distinct; ++i) {
    const Index channel = i % shape.pixel_size();
    if (channel < shape.channels)
      excess.at(channel * shape.bins + bins.index(samples[i])) -= shape.samples() / distinct;
  }
  Index total = 0;
  for (const Index difference : excess) total += std::abs(difference);
  return static_cast<double>(total) / 2 / static_cast<double>(shape.samples());
}

template <class Exec, class S>
Timed lockstep_histogram(Counting<S> p) {
  const lockstep::EvenBins bins(p.bins, p.lower, p.upper);
  const auto counts = [&](int channel) {
    return Array<unsigned, Exec>(p.counts + channel * p.bins, p.bins);
  };
  if (p.channels == 1) {
    return {[bins, exec = Exec(), in = Array<const S, Exec>(p.samples, p.pixels), out = counts(0)] {
      lockstep::histogram(exec, in, bins, out);
    }};
  }
  const Kokkos::View<const S***, Kokkos::LayoutRight, Exec> image(p.samples, p.pixels / 256, 256,
                                                                  4);
  const std::vector<lockstep::Channel> channels{{0, bins}, {1, bins}, {2, bins}};
  return {[=, exec = Exec(), out = std::vector{counts(0), counts(1), counts(2)}] {
    lockstep::histogram(exec, image, channels, out);
  }};
}

/// What the memory allows: the threads only read the samples.
template <class Exec, class S>
Prepared read_only(const Shape& shape) {
  const auto samples = tile<Exec>(samples_of<S>(shape.distribution), shape.samples());
  const auto* words = reinterpret_cast<const std::uint64_t*>(samples.data());
  const auto sum = std::make_shared<std::atomic<std::uint64_t>>();
  return {{[=] {
            lockstep::detail::for_each_chunk(Exec(), "bench::read", samples.size() * sizeof(S) / 8,
                                             4096, [&](Index begin, Index end) {
                                               *sum |= std::accumulate(words + begin, words + end,
                                                                       std::uint64_t{0});
                                             });
          }},
          [=] { return require(*sum != 0, "nothing was read"), ""; }};
}

template <class Exec, class S>
void add_shape(const char* type, const Shape& shape) {
  const auto size = static_cast<double>(shape.samples());
  const std::string rest = shape.distribution + "/2^" + std::to_string(shape.log2_samples) +
                           "/bins=" + std::to_string(shape.bins);
  const Problem problem{
      problem_name<Exec>(shape.channels == 1 ? "histogram" : "3-of-4-channels", type, rest), size,
      size * sizeof(S), on_gpu<Exec>};
  // Peers round, so they may put a sample near an edge into the next bin.
  const auto contend = [&](const char* name, double tolerance, Timed (*make)(Counting<S>)) {
    add(problem, name, [=] {
      const auto samples = tile<Exec>(samples_of<S>(shape.distribution), shape.samples());
      const auto counts = upload<Exec>(std::vector<unsigned>(shape.channels * shape.bins, 7));
      return Prepared{
          make({samples.data(), shape.samples() / shape.pixel_size(), shape.pixel_size(),
                shape.channels, shape.bins, range<S>.first, range<S>.second, counts.data()}),
          [shape, tolerance, samples, counts] {
            require(misplaced<S>(shape, download<Exec>(counts.data(), counts.size())) <= tolerance,
                    "wrong counts");
            return "";
          }};
    });
  };
  contend("lockstep", 0, lockstep_histogram<Exec, S>);
#ifdef KOKKOS_ENABLE_SERIAL
  if constexpr (!on_gpu<Exec> && !on_one_core<Exec>) {
    contend("one-thread", 0, lockstep_histogram<Kokkos::Serial, S>);
    add(problem, "read-only", [=] { return read_only<Exec, S>(shape); });
  }
#endif
  if constexpr (has_cub<Exec, S>) contend("CUB", 0.1, cub_histogram<S>);
  if constexpr (has_boost<Exec, S>) {
    if (shape.channels == 1) contend("Boost", 0.1, boost_histogram<S>);
  }
}

template <class Exec, class S>
void add_histograms(const char* type) {
  const int large = on_gpu<Exec> ? 30 - static_cast<int>(std::log2(sizeof(S))) : 24;
  const int usual_bins = sizeof(S) == 1 ? 256 : 2048;
  for (const char* distribution : {"uniform", "gaussian", "constant", "image"}) {
    add_shape<Exec, S>(type, {distribution, large, usual_bins, 1});
    if (sizeof(S) >= 4) add_shape<Exec, S>(type, {distribution, large, 8192, 1});
    if (is_one_of<S, float, std::uint8_t>) {
      for (const int log2_samples : {23, 27})
        add_shape<Exec, S>(type, {distribution, log2_samples, 256, 3});
    }
  }
  if (!on_gpu<Exec>) add_shape<Exec, S>(type, {"uniform", 27, usual_bins, 1});
  for (const int log2_samples : {10, 14, 18, 22})
    add_shape<Exec, S>(type, {"uniform", log2_samples, 256, 1});
  for (const int bins : {256, 257, 16384, 1 << 16, 1 << 20}) {
    // Integers get no more bins than they have values.
    if (bins == usual_bins || (std::is_integral_v<S> && bins > range<S>.second - range<S>.first))
      continue;
    add_shape<Exec, S>(type, {"uniform", large, bins, 1});
  }
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& /*files*/) {
#define ADD(Exec, S) add_histograms<Exec, S>(#S);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_SAMPLE(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
