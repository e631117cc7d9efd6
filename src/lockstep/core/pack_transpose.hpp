// Moves between memory, where each lane's values lie together, and packs, which hold one value of
// every lane, 16 bytes of each lane at a time; and between the lanes of a pack.
#pragma once

#include <cstddef>
#include <utility>

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

template <class P, class F, int... Lane>
LOCKSTEP_HOST_INLINE P from_each_lane(const F& f, std::integer_sequence<int, Lane...> /*lanes*/) {
  return P::wrap(Native<typename P::value_type, P::lanes>{f(Lane)...});
}

/// The pack of f(0), f(1), ...
template <class P, class F>
LOCKSTEP_HOST_INLINE P from_each_lane(const F& f) {
  return from_each_lane<P>(f, std::make_integer_sequence<int, P::lanes>{});
}

#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32

#if LOCKSTEP_VECTOR_BYTES == 64
using Register = __m512;
// The masked forms spare GCC 12 a false warning about an uninitialized value.
#define LOCKSTEP_UNPACK(half, type, a, b) \
  _mm512_maskz_unpack##half##_##type((1 << sizeof(a) / sizeof((a)[0])) - 1, a, b)

LOCKSTEP_HOST_INLINE Register load_quads(const float* from, std::ptrdiff_t stride) {
  Register quads = _mm512_maskz_broadcast_f32x4(0xffff, _mm_loadu_ps(from));
  quads = _mm512_mask_broadcast_f32x4(quads, 0x00f0, _mm_loadu_ps(from + stride));
  quads = _mm512_mask_broadcast_f32x4(quads, 0x0f00, _mm_loadu_ps(from + 2 * stride));
  return _mm512_mask_broadcast_f32x4(quads, 0xf000, _mm_loadu_ps(from + 3 * stride));
}

LOCKSTEP_HOST_INLINE void store_quads(Register quads, float* to, std::ptrdiff_t stride) {
  _mm_storeu_ps(to, _mm512_maskz_extractf32x4_ps(0xff, quads, 0));
  _mm_storeu_ps(to + stride, _mm512_maskz_extractf32x4_ps(0xff, quads, 1));
  _mm_storeu_ps(to + 2 * stride, _mm512_maskz_extractf32x4_ps(0xff, quads, 2));
  _mm_storeu_ps(to + 3 * stride, _mm512_maskz_extractf32x4_ps(0xff, quads, 3));
}
#else
using Register = __m256;
#define LOCKSTEP_UNPACK(half, type, a, b) _mm256_unpack##half##_##type(a, b)

LOCKSTEP_HOST_INLINE Register load_quads(const float* from, std::ptrdiff_t stride) {
  return _mm256_loadu2_m128(from + stride, from);
}

LOCKSTEP_HOST_INLINE void store_quads(Register quads, float* to, std::ptrdiff_t stride) {
  _mm256_storeu2_m128(to + stride, to, quads);
}
#endif

/// Transposes the 2x2 doubles or 4x4 floats in each 16 bytes of the packs.
LOCKSTEP_HOST_INLINE void transpose_quads(HostPack<double>* p) {
  const auto low = LOCKSTEP_UNPACK(lo, pd, p[0].native, p[1].native);
  p[1].native = LOCKSTEP_UNPACK(hi, pd, p[0].native, p[1].native);
  p[0].native = low;
}

LOCKSTEP_HOST_INLINE void transpose_quads(HostPack<float>* p) {
  LOCKSTEP_UNROLL
  for (int round = 0; round < 2; ++round) {
    const HostPack<float> old[4] = {p[0], p[1], p[2], p[3]};
    p[0].native = LOCKSTEP_UNPACK(lo, ps, old[0].native, old[2].native);
    p[1].native = LOCKSTEP_UNPACK(hi, ps, old[0].native, old[2].native);
    p[2].native = LOCKSTEP_UNPACK(lo, ps, old[1].native, old[3].native);
    p[3].native = LOCKSTEP_UNPACK(hi, ps, old[1].native, old[3].native);
  }
}
#undef LOCKSTEP_UNPACK

template <class T>
constexpr int transpose_step = 16 / sizeof(T);

/// packs[i][lane] = from[lane * stride + i], for i below transpose_step.
template <class T>
LOCKSTEP_HOST_INLINE void load_step(const T* from, std::ptrdiff_t stride, HostPack<T>* packs) {
  LOCKSTEP_UNROLL
  for (int i = 0; i < transpose_step<T>; ++i) {
    packs[i].native = bit_cast<Native<T, host_lanes<T>>>(
        load_quads(reinterpret_cast<const float*>(from + i * stride), 4 * stride));
  }
  transpose_quads(packs);
}

template <class T>
LOCKSTEP_HOST_INLINE void store_step(const HostPack<T>* packs, T* to, std::ptrdiff_t stride) {
  HostPack<T> quads[transpose_step<T>];
  LOCKSTEP_UNROLL
  for (int i = 0; i < transpose_step<T>; ++i) quads[i] = packs[i];
  transpose_quads(quads);
  LOCKSTEP_UNROLL
  for (int i = 0; i < transpose_step<T>; ++i) {
    store_quads(bit_cast<Register>(quads[i].native), reinterpret_cast<float*>(to + i * stride),
                4 * stride);
  }
}

constexpr bool permutes_lanes = true;

/// result[lane] = x[from[lane] % L], for a pack of 32 bytes. If only the first `Used` lanes matter,
/// they must come from among themselves.
template <int Used, class T, int L>
LOCKSTEP_HOST_INLINE Pack<T, L> permute(Pack<T, L> x, typename Pack<T, L>::Bits from) {
  auto words = bit_cast<__m256i>(from);
  if constexpr (sizeof(T) == 8) {
    words = _mm256_or_si256(_mm256_shuffle_epi32(_mm256_add_epi32(words, words), 0xa0),
                            _mm256_set1_epi64x(0x100000000LL));
  }
  if constexpr (Used * sizeof(T) <= 16) {
    return bit_cast<Pack<T, L>>(_mm256_permutevar_ps(bit_cast<__m256>(x), words));
  } else {
    return bit_cast<Pack<T, L>>(_mm256_permutevar8x32_ps(bit_cast<__m256>(x), words));
  }
}

/// Gives the `max_leading` of the first `Used` lanes to each of them. The others must be no larger.
template <int Used, class Integer, int L>
LOCKSTEP_HOST_INLINE Pack<Integer, L> spread_max_leading(Pack<Integer, L> x) {
  auto words = bit_cast<__m256i>(x);
  if constexpr (sizeof(Integer) == 4)
    words = _mm256_max_epi32(words, _mm256_shuffle_epi32(words, 0xb1));
  if constexpr (Used * sizeof(Integer) > 8)
    words = _mm256_max_epi32(words, _mm256_shuffle_epi32(words, 0x4e));
  if constexpr (Used * sizeof(Integer) > 16)
    words = _mm256_max_epi32(words, _mm256_permute2x128_si256(words, words, 1));
  return bit_cast<Pack<Integer, L>>(words);
}

#else

constexpr bool permutes_lanes = false;
template <int Used, class P>
P permute(P x, typename P::Bits from) = delete;
template <int Used, class P>
P spread_max_leading(P x) = delete;

template <class T>
constexpr int transpose_step = 1;

template <class T>
LOCKSTEP_HOST_INLINE void load_step(const T* from, std::ptrdiff_t stride, HostPack<T>* packs) {
  *packs = from_each_lane<HostPack<T>>([=](int lane) { return from[lane * stride]; });
}

template <class T>
LOCKSTEP_HOST_INLINE void store_step(const HostPack<T>* packs, T* to, std::ptrdiff_t stride) {
  for (int lane = 0; lane < host_lanes<T>; ++lane) to[lane * stride] = (*packs)[lane];
}

#endif

/// packs[i][lane] = from[lane * stride + i], for i below `count`, which is transpose_step or more.
template <class T>
LOCKSTEP_HOST_INLINE void load_transposed(const T* from, std::ptrdiff_t stride, int count,
                                          HostPack<T>* packs) {
  const int last = count - transpose_step<T>;
  for (int i = 0; i < last; i += transpose_step<T>) load_step(from + i, stride, packs + i);
  load_step(from + last, stride, packs + last);
}

template <class T>
LOCKSTEP_HOST_INLINE void store_transposed(const HostPack<T>* packs, int count, T* to,
                                           std::ptrdiff_t stride) {
  const int last = count - transpose_step<T>;
  for (int i = 0; i < last; i += transpose_step<T>) store_step(packs + i, to + i, stride);
  store_step(packs + last, to + last, stride);
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
