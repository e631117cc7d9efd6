// The threads that share one piece of work: neighbouring lanes of a CUDA warp, or a single thread.
#pragma once

#include <lockstep/core/atomics.hpp>
#include <lockstep/core/cuda_blocks.hpp>

namespace lockstep::detail {

LOCKSTEP_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.L2 [%0];" ::"l"(address));
#elif !defined(LOCKSTEP_DEVICE_PASS)
  __builtin_prefetch(address);
#endif
}

struct OneLane {
  static constexpr int member = 0;
  static constexpr int lanes = 1;

  LOCKSTEP_INLINE void barrier() const {}

  /// For words that only this group uses. Both return the old value.
  LOCKSTEP_INLINE unsigned add(unsigned* word, unsigned amount) const {
    return (*word += amount) - amount;
  }
  LOCKSTEP_INLINE unsigned set_bits(unsigned* word, unsigned bits) const {
    const unsigned old = *word;
    *word = old | bits;
    return old;
  }
};

#ifdef KOKKOS_ENABLE_CUDA
/// The groups of a warp call `barrier`, `members_where` and `broadcast` together.
struct WarpGroup {
  int member;
  /// A power of two.
  int lanes;

  LOCKSTEP_INLINE void barrier() const {
#ifdef __CUDA_ARCH__
    __syncwarp();
#endif
  }

  LOCKSTEP_INLINE unsigned add(unsigned* word, unsigned amount) const {
    return fetch_add(word, amount);
  }
  LOCKSTEP_INLINE unsigned set_bits([[maybe_unused]] unsigned* word, unsigned bits) const {
#ifdef __CUDA_ARCH__
    bits = atomicOr(word, bits);
#endif
    return bits;
  }

  /// A bit for each member.
  LOCKSTEP_DEVICE_INLINE unsigned members_where(bool condition) const {
    const unsigned in_warp = __ballot_sync(whole_warp, static_cast<int>(condition));
    return in_warp >> (Block::lane() - member) & whole_warp >> (warp_size - lanes);
  }

  template <class T>
  LOCKSTEP_DEVICE_INLINE T broadcast(T value, int from_member) const {
    struct Words {
      int at[sizeof(T) / sizeof(int)];
    };
    auto words = bit_cast<Words>(value);
    LOCKSTEP_UNROLL
    for (int& word : words.at) word = __shfl_sync(whole_warp, word, from_member, lanes);
    return bit_cast<T>(words);
  }
};

LOCKSTEP_DEVICE_INLINE unsigned or_in_warp(unsigned bits) {
#if __CUDA_ARCH__ >= 800
  bits = __reduce_or_sync(whole_warp, bits);
#else
  for (int distance = 1; distance < warp_size; distance *= 2)
    bits |= __shfl_xor_sync(whole_warp, bits, distance);
#endif
  return bits;
}

LOCKSTEP_DEVICE_INLINE bool any_in_warp(bool condition) {
  return __any_sync(whole_warp, static_cast<int>(condition)) != 0;
}
#endif

}  // namespace lockstep::detail
