// Benchmark data on an execution space.
#pragma once

#include <random>
#include <string>
#include <vector>

#include <lockstep/core/number.hpp>
#include <lockstep/core/transfer.hpp>

#include "peers/problems.hpp"

namespace bench {

using lockstep::detail::Array;

template <class T>
std::vector<T> uniform(Index size, double low, double high, unsigned seed = 1) {
  std::mt19937_64 engine(seed);
  std::uniform_real_distribution<double> draw(low, high);
  std::vector<T> values(size);
  for (T& value : values) {
    value = static_cast<T>(draw(engine));
    if constexpr (lockstep::detail::is_complex<T>) value.imag(draw(engine));
  }
  return values;
}

/// `size` elements that repeat `pattern`.
template <class Exec, class T>
Array<T, Exec> tile(const std::vector<T>& pattern, Index size) {
  using lockstep::detail::copy_bytes;
  using Memory = typename Exec::memory_space;
  auto array = lockstep::detail::allocate<T>(Exec(), "bench::data", size);
  Index filled = std::min<Index>(size, pattern.size());
  copy_bytes<Memory, Kokkos::HostSpace>(Exec(), array.data(), pattern.data(), filled * sizeof(T));
  for (; filled < size; filled *= 2) {
    copy_bytes<Memory, Memory>(Exec(), array.data() + filled, array.data(),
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
  return lockstep::detail::download(Exec(), from, size);
}

/// For the forms of call that were not tuned: tiny, usual, and ten times that.
template <class Exec>
std::vector<Index> sizes_from(Index tiny, Index usual_on_host, Index usual_on_gpu) {
  const Index usual = lockstep::detail::is_host<Exec> ? usual_on_host : usual_on_gpu;
  return {tiny, usual, 10 * usual};
}

inline const char* size_name(const std::vector<Index>& sizes, Index size) {
  return size == sizes[0] ? "tiny" : size == sizes[1] ? "usual" : "tenfold";
}

/// "operation/Serial/double/rest"
template <class Exec>
std::string problem_name(const std::string& operation, std::string type, const std::string& rest) {
  for (const std::string prefix : {"std::", "Kokkos::"}) {
    for (std::size_t at = 0; (at = type.find(prefix)) != std::string::npos;)
      type.erase(at, prefix.size());
  }
  return operation + "/" + Exec::name() + "/" + type + "/" + rest;
}

}  // namespace bench
