// Reports calls and launches to Kokkos Tools.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <string>

namespace lockstep::detail {

/// The region "lockstep::<function>" of one public call.
class Region {
 public:
  explicit Region(const char* function) {
    if (active_) Kokkos::Profiling::pushRegion(std::string("lockstep::") + function);
  }
  ~Region() {
    if (active_) Kokkos::Profiling::popRegion();
  }
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

 private:
  bool active_ = Kokkos::Profiling::profileLibraryLoaded();
};

/// Announces a kernel that does not go through Kokkos::parallel_for.
class KernelAnnouncement {
 public:
  template <class Exec>
  KernelAnnouncement(const Exec& exec, const char* label) {
    if (active_) {
      Kokkos::Profiling::beginParallelFor(label, Kokkos::Tools::Experimental::device_id(exec),
                                          &id_);
    }
  }
  ~KernelAnnouncement() {
    if (active_) Kokkos::Profiling::endParallelFor(id_);
  }
  KernelAnnouncement(const KernelAnnouncement&) = delete;
  KernelAnnouncement& operator=(const KernelAnnouncement&) = delete;

 private:
  bool active_ = Kokkos::Profiling::profileLibraryLoaded();
  std::uint64_t id_ = 0;
};

}  // namespace lockstep::detail
