// Fits a million helical tracks, with a 5x5 inverse and math functions inside one kernel, and
// draws the pulls of their curvatures. A good fit gives a unit Gaussian.
#include <algorithm>
#include <string>
#include <vector>

#include <lockstep/dense.hpp>
#include <lockstep/histogram.hpp>
#include <lockstep/math.hpp>

#include "every_backend.hpp"

namespace {

constexpr int track_count = 1000000;
constexpr int layer_count = 6;
constexpr double resolution = 1e-4;

enum Parameter { offset, angle, curvature, height, slope, parameter_count };
using Track = lockstep::Matrix<double, parameter_count, 1>;

/// SplitMix64, so that each track has its own stream.
struct Random {
  std::uint64_t state;

  KOKKOS_FUNCTION double uniform() {
    std::uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return static_cast<double>(((x ^ x >> 31) >> 11) + 1) * 0x1p-53;
  }

  KOKKOS_FUNCTION double gaussian() {
    const double radius = lockstep::sqrt(-2 * lockstep::log(uniform()));
    return radius * lockstep::cos(6.283185307179586 * uniform());
  }
};

/// Where a track crosses a layer, in two coordinates, and how that depends on its parameters.
struct Crossing {
  double position[2];
  double gradient[2][parameter_count];
};

KOKKOS_FUNCTION Crossing cross(const Track& t, int layer) {
  const double path = 0.2 * (layer + 1);
  const double k = t(curvature, 0);
  const double sine = lockstep::sin(t(angle, 0) + k * path);
  const double cosine = lockstep::cos(t(angle, 0) + k * path);
  const double x = (sine - lockstep::sin(t(angle, 0))) / k;
  const double y = (lockstep::cos(t(angle, 0)) - cosine) / k;
  const double s = t(slope, 0);
  return {{t(offset, 0) + y, t(height, 0) + s * x},
          {{1, x, (path * sine - y) / k, 0, 0}, {0, -s * y, s * (path * cosine - x) / k, 1, x}}};
}

/// One Gauss-Newton step. Returns the curvature's variance, which is NaN if the inverse failed.
KOKKOS_FUNCTION double improve(Track& fit, const double (&hits)[layer_count][2]) {
  lockstep::Matrix<double, parameter_count> normal{};
  Track descent{};
  for (int layer = 0; layer < layer_count; ++layer) {
    const Crossing c = cross(fit, layer);
    for (int axis = 0; axis < 2; ++axis) {
      const double* g = c.gradient[axis];
      for (int i = 0; i < parameter_count; ++i) {
        descent(i, 0) += g[i] * (hits[layer][axis] - c.position[axis]);
        for (int j = 0; j < parameter_count; ++j) normal(i, j) += g[i] * g[j];
      }
    }
  }
  lockstep::invert(normal);
  for (int i = 0; i < parameter_count; ++i) {
    for (int j = 0; j < parameter_count; ++j) fit(i, 0) += normal(i, j) * descent(j, 0);
  }
  return resolution * resolution * normal(curvature, curvature);
}

KOKKOS_FUNCTION double simulate_and_fit(int track) {
  Random random{static_cast<std::uint64_t>(track) << 32};
  const Track truth{{0.01 * random.gaussian(), 0.6 * random.uniform() - 0.3,
                     0.3 * lockstep::exp(random.uniform()), 0.05 * random.gaussian(),
                     random.gaussian()}};
  double hits[layer_count][2];
  for (int layer = 0; layer < layer_count; ++layer) {
    const Crossing c = cross(truth, layer);
    for (int axis = 0; axis < 2; ++axis)
      hits[layer][axis] = c.position[axis] + resolution * random.gaussian();
  }
  // Pattern recognition would supply a first guess about this good.
  Track fit = truth;
  for (double& parameter : fit.values) parameter *= 1.02;
  improve(fit, hits);
  const double variance = improve(fit, hits);
  return (fit(curvature, 0) - truth(curvature, 0)) / lockstep::sqrt(variance);
}

template <class Device>
Outcome fit_tracks(const lockstep::EvenBins<double>& bins, std::vector<int>& bars) {
  using Exec = typename Device::execution_space;
  const Exec exec;
  const Kokkos::View<double*, Device> pulls("pulls", track_count);
  const Kokkos::View<int*, Device> counts("counts", bins.count());

  exec.fence();
  const Kokkos::Timer timer;
  Kokkos::parallel_for(
      "fit tracks", Kokkos::RangePolicy<Exec>(exec, 0, track_count),
      KOKKOS_LAMBDA(int track) { pulls(track) = simulate_and_fit(track); });
  lockstep::histogram(exec, pulls, bins, counts);
  exec.fence();

  Outcome outcome{timer.seconds(), {}};
  outcome.checksum.add(pulls);
  outcome.checksum.add(counts);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  bars.assign(host.data(), host.data() + host.size());
  return outcome;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const lockstep::EvenBins bins(16, -4.0, 4.0);
  std::vector<int> bars(bins.count());
  std::printf("Track fit: %d tracks\n", track_count);
  const int status =
      on_every_backend([&](auto device) { return fit_tracks<decltype(device)>(bins, bars); });

  const int tallest = *std::max_element(bars.begin(), bars.end());
  if (status != 0 || tallest == 0) return 1;
  for (int bin = 0; bin < bins.count(); ++bin) {
    const std::string bar(60 * bars[bin] / tallest, '#');
    std::printf("  %+4.1f %7d %s\n", bins.edge(bin), bars[bin], bar.c_str());
  }
  return 0;
}
