// Measures each function's largest error, on all 2^32 inputs of the unary float functions and on
// 10^8 samples of the others, and compares the bits of the host and the default execution space.
//
//   lockstep_math_sweep [take one input in N] [function]
#include <cstdio>
#include <string>

#include "math/every_float.hpp"

namespace test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using Exec = Kokkos::DefaultExecutionSpace;

/// A batch of inputs, in parts that threads fill and check.
template <class T>
class Sweep {
 public:
  static constexpr int part_size = 12 << 13;
  static constexpr int parts = 64;

  template <class Fill>
  void fill(Fill fill_part) {
    for_each_part([&](int part) {
      const Inputs<T> inputs = fill_part(part);
      std::copy(inputs.x.begin(), inputs.x.end(), &host_[0](part * part_size));
      std::copy(inputs.y.begin(), inputs.y.end(), &host_[1](part * part_size));
      std::copy(inputs.z.begin(), inputs.z.end(), &host_[2](part * part_size));
    });
    for (int i = 0; i < 3; ++i) Kokkos::deep_copy(device_[i], host_[i]);
  }

  Finding<T> check(const MathFunction& function) const {
    call_on_views(function.id, Exec(), device_[0], device_[1], device_[2], device_[3]);
    call_on_views(function.id, Host(), host_[0], host_[1], host_[2], host_[3]);
    Kokkos::deep_copy(host_[4], device_[3]);
    const reference::Oracle<T> oracle(function.name, reference::Precision::next_wider);
    std::vector<Finding<T>> findings(parts);
    for_each_part([&](int part) {
      Finding<T> finding;
      for (int i = part * part_size; i < (part + 1) * part_size; ++i) {
        const T result = host_[3](i);
        const T other = host_[4](i);
        const bool same = std::isnan(result)
                              ? std::isnan(other)
                              : result == other && std::signbit(result) == std::signbit(other);
        finding.merge({oracle.error_in_ulps(result, host_[0](i), host_[1](i), host_[2](i)),
                       host_[0](i), host_[1](i), same ? 0 : 1});
      }
      findings[part] = finding;
    });
    for (int part = 1; part < parts; ++part) findings[0].merge(findings[part]);
    return findings[0];
  }

 private:
  template <class F>
  static void for_each_part(const F& f) {
    Kokkos::parallel_for("sweep",
                         Kokkos::RangePolicy<Host, Kokkos::Schedule<Kokkos::Dynamic>>(
                             0, parts, Kokkos::ChunkSize(1)),
                         f);
    Kokkos::fence();
  }

  template <class Space>
  static std::vector<Kokkos::View<T*, Space>> arrays(int count) {
    std::vector<Kokkos::View<T*, Space>> result;
    while (static_cast<int>(result.size()) < count) result.emplace_back("sweep", parts * part_size);
    return result;
  }

  std::vector<Kokkos::View<T*, Host>> host_ = arrays<Host>(5);
  std::vector<Kokkos::View<T*, Exec>> device_ = arrays<Exec>(4);
};

/// Returns whether every function is within its bound and has the same bits.
template <class T, bool Exhaustive>
bool sweep(std::int64_t stride, const std::string& only) {
  const auto is_chosen = [&](const MathFunction& function) {
    return Exhaustive == (sizeof(T) == 4 && function.inputs == 1) &&
           (only.empty() || only == function.name);
  };
  std::vector<Finding<T>> findings(std::size(math_functions));
  const auto check_all = [&](const auto& check) {
    for (const MathFunction& function : math_functions) {
      if (is_chosen(function)) findings[static_cast<int>(function.id)].merge(check(function));
    }
  };
  if constexpr (Exhaustive) {
    const FloatBatch<Host> host;
    const FloatBatch<Exec> device;
    for (std::int64_t first = 0; first < (std::int64_t{1} << 32) / stride; first += host.size) {
      host.fill(first, stride);
      device.fill(first, stride);
      check_all([&](const MathFunction& function) { return check_floats(host, device, function); });
    }
  } else {
    Sweep<T> batch;
    for (std::int64_t first = 0; first < 100000000 / stride;
         first += batch.part_size * batch.parts) {
      batch.fill([=](int part) {
        Inputs<T> inputs;
        Random random(first + part);
        add_random_inputs(inputs, Sweep<T>::part_size / 12, random);
        return inputs;
      });
      check_all([&](const MathFunction& function) { return batch.check(function); });
    }
  }
  bool good = true;
  for (const MathFunction& function : math_functions) {
    if (!is_chosen(function)) continue;
    const Finding<T>& finding = findings[static_cast<int>(function.id)];
    const bool passes =
        finding.different == 0 && finding.error <= (function.is_exact ? 0.5 : 0.995);
    std::printf("%-9s %-6s %.3f ULP at (%a, %a), %lld differ%s\n", function.name,
                sizeof(T) == 4 ? "float" : "double", finding.error, finding.x, finding.y,
                static_cast<long long>(finding.different), passes ? "" : "  FAILED");
    good = good && passes;
  }
  std::fflush(stdout);
  return good;
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::int64_t stride = argc > 1 ? std::max(1, std::stoi(argv[1])) : 1;
  const std::string only = argc > 2 ? argv[2] : "";
  std::printf("%s against %s\n", test::Host::name(), test::Exec::name());
  const bool results[] = {test::sweep<double, false>(stride, only),
                          test::sweep<float, false>(stride, only),
                          test::sweep<float, true>(stride, only)};
  return results[0] && results[1] && results[2] ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
