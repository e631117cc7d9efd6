// Several arrays in one allocation. On a GPU each allocation costs as much as many small kernels.
#pragma once

#include <cstring>
#include <initializer_list>

#include <lockstep/core/scratch.hpp>

namespace lockstep::detail {

template <class Exec>
using Slab = Array<char, Exec>;

struct SlabPart {
  template <class T>
  SlabPart(T*& pointer, Index count)
      : pointer_address(&pointer), bytes(divide_up<std::size_t>(count * sizeof(T), 128) * 128) {}

  void* pointer_address;
  std::size_t bytes;
};

using SlabParts = std::initializer_list<SlabPart>;

inline std::size_t bytes_of(SlabParts parts) {
  std::size_t bytes = 0;
  for (const SlabPart& part : parts) bytes += part.bytes;
  return bytes;
}

inline void share_out(char* next, SlabParts parts) {
  for (const SlabPart& part : parts) {
    std::memcpy(part.pointer_address, &next, sizeof next);
    next += part.bytes;
  }
}

/// Points each part's pointer at uninitialized room for its count of elements.
template <class Exec>
Slab<Exec> allocate_slab(const Exec& exec, const char* label, SlabParts parts) {
  Slab<Exec> slab = allocate<char>(exec, label, bytes_of(parts));
  share_out(slab.data(), parts);
  return slab;
}

/// The same for the length of one call. On a GPU a View is had sooner than a large scratch is.
template <class Exec>
Scratch borrow_slab(const Exec& exec, const char* label, SlabParts parts) {
  if (!is_host<Exec> && bytes_of(parts) > 16 << 20) {
    const Slab<Exec> slab = allocate_slab(exec, label, parts);
    return {slab.data(), [slab](char* /*data*/) {}};
  }
  Scratch scratch = allocate_scratch(exec, label, bytes_of(parts));
  share_out(scratch.get(), parts);
  return scratch;
}

}  // namespace lockstep::detail
