// The one place that says where each peer takes part. Benchmarks ask with `if constexpr`.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/spaces.hpp>

#include "peers/declarations.hpp"

namespace bench {

template <class Exec>
constexpr bool on_gpu = lockstep::detail::is_cuda<Exec>;

template <class Exec>
constexpr bool on_one_core = false;
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool on_one_core<Kokkos::Serial> = true;
#endif

template <class T, class... Options>
constexpr bool is_one_of = (std::is_same_v<T, Options> || ...);

template <class S>
constexpr bool is_common_sample =
    is_one_of<S, std::uint8_t, std::uint16_t, std::int32_t, float, double>;

template <class Exec>
constexpr bool has_eigen = LOCKSTEP_HAS_EIGEN&& on_one_core<Exec>;
template <class Exec>
constexpr bool has_mkl = LOCKSTEP_HAS_MKL&& on_one_core<Exec>;
template <class Exec>
constexpr bool has_sleef = LOCKSTEP_HAS_SLEEF&& on_one_core<Exec>;
template <class Exec>
constexpr bool has_libm = LOCKSTEP_HAS_LIBM&& on_one_core<Exec>;
template <class Exec, class T, class Ordinal, class Offset>
constexpr bool has_colpack = LOCKSTEP_HAS_COLPACK&& on_one_core<Exec>&& std::is_same_v<T, double>&&
    std::is_same_v<Ordinal, int>&& std::is_same_v<Offset, int>;
template <class Exec, class S>
constexpr bool has_boost = LOCKSTEP_HAS_BOOST&& on_one_core<Exec>&& is_common_sample<S>;

template <class Exec>
constexpr bool has_cublas = LOCKSTEP_HAS_CUBLAS&& on_gpu<Exec>;
template <class Exec>
constexpr bool has_cusolver = LOCKSTEP_HAS_CUSOLVER&& on_gpu<Exec>;
template <class Exec>
constexpr bool has_cuda_libm = LOCKSTEP_HAS_CUDA_LIBM&& on_gpu<Exec>;
template <class Exec, class S>
constexpr bool has_cub = LOCKSTEP_HAS_CUB&& on_gpu<Exec>&& is_common_sample<S>;
template <class Exec, class Ordinal, class Offset>
constexpr bool has_cusparse = LOCKSTEP_HAS_CUSPARSE&& on_gpu<Exec>&& std::is_same_v<Ordinal, int>&&
    std::is_same_v<Offset, int>;

template <class Exec>
constexpr bool has_kokkos_batched = LOCKSTEP_HAS_KOKKOS_BATCHED && !on_one_core<Exec>;
template <class Exec>
constexpr bool has_kokkos_files = LOCKSTEP_HAS_KOKKOS_FILES && !on_gpu<Exec>;
// Each further type would add a minute to the build.
template <class T, class Ordinal, class Offset>
constexpr bool has_kokkos_sparse = LOCKSTEP_HAS_KOKKOS_SPARSE&& std::is_same_v<T, double>&&
    std::is_same_v<Ordinal, int>&& std::is_same_v<Offset, int>;

}  // namespace bench
