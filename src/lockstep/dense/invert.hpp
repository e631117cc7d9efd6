// The batched inverse.
#pragma once

#include <lockstep/dense/invert_unrolled.hpp>
#include <lockstep/dense/lanes.hpp>

namespace lockstep::detail {

template <class T>
struct InvertArguments {
  Batch<const T> a;
  Batch<T> inverse;
  Strided<Status, 1> status;
};

template <class T, int N>
struct InvertInLanes {
  using Scalar = T;
  static constexpr int largest_matrix = N * N;
  static constexpr int registers = (N * N + 4 * N) * sizeof(T) / 4 + 24;
  InvertArguments<T> arguments;

  bool is_interleaved() const {
    return is_batch_fastest(arguments.a) && is_batch_fastest(arguments.inverse);
  }

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class Lanes>
  LOCKSTEP_INLINE void operator()(const Lanes& lanes) const {
    Matrix<typename Lanes::X, N> m;
    lanes.load(arguments.a, m);
    const auto status = invert_unrolled(m);
    lanes.store(m, arguments.inverse);
    lanes.store(status, arguments.status);
  }
};

template <class Exec, class T>
void invert_batch(const Exec& exec, const InvertArguments<T>& arguments) {
  with_constant<max_unrolled_size>(arguments.a.extents[1], [&](auto n) {
    run_in_lanes(exec, "lockstep::invert::lanes", arguments.a.extents[0],
                 InvertInLanes<T, decltype(n)::value>{arguments});
  });
}

}  // namespace lockstep::detail
