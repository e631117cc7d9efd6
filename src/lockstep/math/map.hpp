// Checks an elementwise call and hands it to the schedule for its execution space.
#pragma once

#include <utility>

#include <lockstep/core/checks.hpp>
#include <lockstep/math/map_device.hpp>
#include <lockstep/math/map_host.hpp>

namespace lockstep::detail {

template <class F, class Exec, class T, int Inputs>
void map(const Exec& exec, const char* label, const Operands<T, Inputs>& operands) {
  using InputIndices = std::make_index_sequence<Inputs>;
  if constexpr (is_host<Exec>) {
    for_each_chunk(exec, label, operands.size, 8192, [=](Index begin, Index end) {
      map_on_host<F>(operands, begin, end, InputIndices{});
    });
  } else {
    map_on_device<F>(exec, label, operands, InputIndices{});
  }
}

template <class Exec, class Output, class Input>
constexpr bool matches_output() {
  if constexpr (is_input<Exec, Output, 0, max_rank>()) {
    return is_input<Exec, Input, rank_of<Output>>() && std::is_same_v<Value<Input>, Value<Output>>;
  } else {
    return false;
  }
}

template <class F, class Exec, class Output, class... Input>
void map_views(const char* function, const char* label, const Exec& exec, const Output& output,
               const Input&... input) {
  using T = Value<Output>;
  constexpr bool good_output = is_real<T> && is_output<Exec, Output, T, 0, max_rank>();
  constexpr bool good_inputs = (matches_output<Exec, Output, Input>() && ...);
  static_assert(good_output,
                "lockstep math: the last argument must be a View of non-const float or double "
                "that the execution space, the first argument, can access");
  static_assert(!good_output || good_inputs,
                "lockstep math: each input must be a View of the output's element type and rank "
                "that the execution space can access");
  if constexpr (good_output && good_inputs) {
    const Region region(function);
    const Footprint shape = footprint(output);
    (require_extents(function, "an input", input, shape.extents, "to match the output"), ...);
    (require_same_or_disjoint(function, "an input and the output", input, output), ...);
    if (output.size() != 0) map<F>(exec, label, make_operands(output, input...));
  }
}

}  // namespace lockstep::detail
