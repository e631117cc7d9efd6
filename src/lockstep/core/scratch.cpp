#include <lockstep/core/scratch.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <map>
#include <mutex>

namespace lockstep::detail {
namespace {

/// The default pool gives everything back at each fence, and takes 100 us to get it again.
cudaMemPool_t pool_of(int device, const char* label) {
  static std::mutex mutex;
  static std::map<int, cudaMemPool_t> pools;
  const std::lock_guard lock(mutex);
  cudaMemPool_t& pool = pools[device];
  if (pool != nullptr) return pool;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  check_cuda(cudaMemPoolCreate(&pool, &properties), label);
  std::uint64_t kept_bytes = 64 << 20;
  check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes), label);
  // Reusing what another stream has yet to free would make this one wait for it.
  int may_wait = 0;
  check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolReuseAllowInternalDependencies, &may_wait),
             label);
  return pool;
}

}  // namespace

Scratch allocate_unannounced(const Kokkos::Cuda& exec, const char* label, std::size_t bytes) {
  if (bytes == 0) return {};
  void* data = nullptr;
  check_cuda(cudaSetDevice(exec.cuda_device()), label);
  check_cuda(
      cudaMallocFromPoolAsync(&data, bytes, pool_of(exec.cuda_device(), label), exec.cuda_stream()),
      label);
  return {static_cast<char*>(data),
          [stream = exec.cuda_stream()](char* used) { cudaFreeAsync(used, stream); }};
}

}  // namespace lockstep::detail
#endif
