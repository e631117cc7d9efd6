#include "harness/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> in_use{0};
std::atomic<std::int64_t> peak{0};

}  // namespace

std::int64_t bench::reset_peak_bytes() { return peak = in_use.load(); }
std::int64_t bench::peak_bytes() { return peak; }

void* operator new(std::size_t bytes) {
  void* block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc();
  peak = std::max<std::int64_t>(peak, in_use += malloc_usable_size(block));
  return block;
}

void operator delete(void* block) noexcept {
  in_use -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
