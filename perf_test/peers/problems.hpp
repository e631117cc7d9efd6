// What a peer is asked to do, in plain pointers. Peers on CUDA use the default stream.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

using Index = std::int64_t;
using Call = std::function<void()>;

/// `reset` runs before each `run`, outside the timing.
struct Timed {
  Call run;
  Call reset = nullptr;
};

/// Matrices one after another, or with the batch index fastest if `interleaved`.
template <class T>
struct DenseProblem {
  int n;
  Index batch;
  bool interleaved;
  const T* a;
  /// The inverses, or the eigenvectors, each in one piece.
  T* matrices;
  const T* right_sides;
  /// The solutions or the eigenvalues.
  T* vectors;
};

/// Of every `pixel_size` samples, the first `channels` count.
template <class S>
struct Counting {
  const S* samples;
  Index pixels;
  int pixel_size;
  int channels;
  int bins;
  double lower;
  double upper;
  /// Channel after channel.
  unsigned* counts;
};

/// `size` is a multiple of 64.
template <class T>
struct Mapping {
  std::string function;
  Index size;
  const T* x;
  const T* y;
  T* result;
};

/// Square, with sorted rows and a full diagonal.
template <class T, class Ordinal, class Offset>
struct SparseSystem {
  Index rows;
  Index nonzeros;
  const Offset* row_map;
  const Ordinal* entries;
  const T* values;
  const T* b;
  T* x;
};

/// `set_up` analyzes and factors from nothing. The others follow it.
struct IluPhases {
  Call set_up;
  Call refactor;
  Call apply;
};

enum class Colored : std::uint8_t { distance1, distance2, columns };

/// `colors` returns the last run's, in the execution space's memory, counted from any base.
struct ColoringRun {
  Call run;
  std::function<const int*()> colors;
  Call reset = nullptr;
};

}  // namespace bench
