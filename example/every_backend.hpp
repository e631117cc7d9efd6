// Runs an example on each backend of this Kokkos, and compares the checksums.
#pragma once

#include <Kokkos_Core.hpp>
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <set>
#include <stdexcept>

#include <lockstep/core/type_lists.hpp>

/// FNV-1a over the bytes of contiguous Views.
class Checksum {
 public:
  template <class View>
  void add(const View& view) {
    Kokkos::fence();
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
    const auto* bytes = reinterpret_cast<const unsigned char*>(host.data());
    for (std::size_t i = 0; i < host.size() * sizeof(*host.data()); ++i) {
      value_ = (value_ ^ bytes[i]) * 0x100000001b3;
    }
  }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

struct Outcome {
  double seconds;
  Checksum checksum;
};

/// Calls run(Kokkos::Device<...>{}) for each backend, and returns the program's exit status.
template <class Run>
int on_every_backend(Run run) try {
  std::set<std::uint64_t> checksums;
  const auto report = [&](const char* name, auto device) {
    std::printf("  %-9s", name);
    const Outcome outcome = run(device);
    std::printf("%8.1f ms, checksum %016" PRIx64 "\n", 1e3 * outcome.seconds,
                outcome.checksum.value());
    checksums.insert(outcome.checksum.value());
  };
#define RUN_ON(unused, name, Exec, Memory) report(#name, Kokkos::Device<Exec, Memory>{});
  LOCKSTEP_FOR_EACH_DEVICE(RUN_ON, unused)
  if (checksums.size() > 1) throw std::runtime_error("The checksums differ.");
  std::printf("The checksums agree.\n");
  return 0;
} catch (const std::exception& error) {
  std::printf("\n");
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
