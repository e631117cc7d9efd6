// Several arrays in one allocation. On a GPU each allocation costs as much as many small kernels.
#pragma once

#include <cstring>
#include <initializer_list>

#include <lockstep/core/launch.hpp>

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

/// Points each part's pointer at uninitialized room for its count of elements.
template <class Exec>
Slab<Exec> allocate_slab(const Exec& exec, const char* label,
                         std::initializer_list<SlabPart> parts) {
  std::size_t bytes = 0;
  for (const SlabPart& part : parts) bytes += part.bytes;
  Slab<Exec> slab = allocate<char>(exec, label, bytes);
  char* next = slab.data();
  for (const SlabPart& part : parts) {
    std::memcpy(part.pointer_address, &next, sizeof next);
    next += part.bytes;
  }
  return slab;
}

}  // namespace lockstep::detail
