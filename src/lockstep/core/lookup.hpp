// Tables that are small enough to stay in vector registers.
#pragma once

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// table[index % Size] in each lane. Size is a power of two, and at least 16.
template <int Size, class T, int L>
LOCKSTEP_INLINE Pack<T, L> lookup(const T* table, Pack<Word<T>, L> index) {
  using P = Pack<T, L>;
#if defined(LOCKSTEP_X86) && LOCKSTEP_VECTOR_BYTES >= 32
  [[maybe_unused]] constexpr bool single = sizeof(T) == 4;
  // How many entries one instruction chooses from.
  constexpr int reach = sizeof(P) == 64 ? 16 : sizeof(P) == 32 && single ? 8 : 0;
  if constexpr (reach != 0 && Size > reach) {
    return select(lacks(index, Size / 2), lookup<Size / 2>(table, index),
                  lookup<Size / 2>(table + Size / 2, index));
  } else if constexpr (reach == 8) {
    return P::wrap(_mm256_permutevar8x32_ps(P::load(table).native, bit_cast<__m256i>(index)));
#ifdef LOCKSTEP_AVX512
  } else if constexpr (reach == 16 && single) {
    return P::wrap(
        _mm512_maskz_permutexvar_ps(0xffff, bit_cast<__m512i>(index), P::load(table).native));
  } else if constexpr (reach == 16) {
    return P::wrap(_mm512_permutex2var_pd(P::load(table).native, bit_cast<__m512i>(index),
                                          P::load(table + 8).native));
#endif
  }
#endif
  P result = 0;
  LOCKSTEP_UNROLL
  for (int lane = 0; lane < L; ++lane) result.set(lane, table[index[lane] & (Size - 1)]);
  return P::wrap(rounded::opaque(result.native));
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
