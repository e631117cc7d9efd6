// Benchmark data on an execution space.
#pragma once

#include <random>
#include <string>
#include <vector>

#include <lockstep/core/launch.hpp>

#include "peers/problems.hpp"

namespace bench {

using lockstep::detail::Array;

template <class T>
std::vector<T> uniform(Index size, double low, double high, unsigned seed = 1) {
  std::mt19937_64 engine(seed);
  std::uniform_real_distribution<double> draw(low, high);
  std::vector<T> values(size);
  for (T& value : values) value = static_cast<T>(draw(engine));
  return values;
}

template <class ToSpace, class FromSpace>
void copy_bytes(void* to, const void* from, std::size_t bytes) {
  using lockstep::detail::Borrowed;
  Kokkos::deep_copy(Borrowed<char, ToSpace>(static_cast<char*>(to), bytes),
                    Borrowed<const char, FromSpace>(static_cast<const char*>(from), bytes));
}

/// `size` elements that repeat `pattern`.
template <class Exec, class T>
Array<T, Exec> tile(const std::vector<T>& pattern, Index size) {
  using Memory = typename Exec::memory_space;
  auto array = lockstep::detail::allocate<T>(Exec(), "bench::data", size);
  Index filled = std::min<Index>(size, pattern.size());
  copy_bytes<Memory, Kokkos::HostSpace>(array.data(), pattern.data(), filled * sizeof(T));
  for (; filled < size; filled *= 2) {
    copy_bytes<Memory, Memory>(array.data() + filled, array.data(),
                               std::min(filled, size - filled) * sizeof(T));
  }
  return array;
}

template <class Exec, class T>
Array<T, Exec> upload(const std::vector<T>& values) {
  return tile<Exec>(values, static_cast<Index>(values.size()));
}

template <class Exec, class T>
std::vector<T> download(const T* from, Index size) {
  std::vector<T> values(size);
  copy_bytes<Kokkos::HostSpace, typename Exec::memory_space>(values.data(), from, size * sizeof(T));
  return values;
}

/// "operation/Serial/double/rest"
template <class Exec>
std::string problem_name(const std::string& operation, std::string type, const std::string& rest) {
  for (std::size_t at = 0; (at = type.find("std::")) != std::string::npos;) type.erase(at, 5);
  return operation + "/" + Exec::name() + "/" + type + "/" + rest;
}

}  // namespace bench
