// Moves between memory, where each lane's values lie together, and packs, which hold one value of
// every lane. It works on 16 bytes of each lane at a time.
#pragma once

#include <cstddef>

#include <lockstep/core/pack.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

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

#else

template <class T>
constexpr int transpose_step = 1;

template <class T>
LOCKSTEP_HOST_INLINE void load_step(const T* from, std::ptrdiff_t stride, HostPack<T>* packs) {
  for (int lane = 0; lane < host_lanes<T>; ++lane) packs->set(lane, from[lane * stride]);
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
