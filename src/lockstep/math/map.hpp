// Checks an elementwise call and hands it to the schedule for its execution space.
#pragma once

#include <tuple>
#include <utility>

#include <lockstep/core/checks.hpp>
#include <lockstep/math/map_device.hpp>
#include <lockstep/math/map_host.hpp>

namespace lockstep::detail {

template <class Exec, class F, class Ops>
void map(const Exec& exec, const char* label, const F& f, const Ops& operands) {
  using InputIndices = std::make_index_sequence<Ops::input_count>;
  if constexpr (is_host<Exec>) {
    const Held<Exec, Ops> held = operands;
    for_each_chunk(exec, label, operands.size, 8192, [f, held](Index begin, Index end) {
      map_on_host<F, Ops>(f, held, begin, end, InputIndices{});
    });
  } else if constexpr (is_cuda<Exec>) {
    MapOnDevice<F, Ops, InputIndices>{f, operands, 0}.launch(exec, label);
  } else {
    for_each_index(exec, label, operands.size, MapOnDevice<F, Ops, InputIndices>{f, operands, 0});
  }
}

/// The element type of the first View among the inputs, or void.
template <class... Input>
struct FirstValue {
  using type = void;
};
template <class First, class... Rest>
struct FirstValue<First, Rest...> {
  using type = std::conditional_t<Kokkos::is_view<First>::value, Value<First>,
                                  typename FirstValue<Rest...>::type>;
};

template <class Exec, class T, class Output, class Input>
constexpr bool matches_output() {
  if constexpr (is_input<Exec, Output, 0, max_rank>()) {
    return std::is_arithmetic_v<Input> ||
           (is_input<Exec, Input, rank_of<Output>>() && std::is_same_v<Value<Input>, T>);
  } else {
    return false;
  }
}

template <class Input, class Output>
void check_operand(const char* function, const Input& input, const Output& output) {
  if constexpr (!std::is_arithmetic_v<Input>) {
    require_extents(function, "an input", input, footprint(output).extents, "to match the output");
    require_same_or_disjoint(function, "an input and the output", input, output);
  }
}

/// With one output, `first` and `last` are the same. Each input is a View or a number.
template <bool IsPredicate, int Outputs, class Exec, class F, class First, class Last,
          class... Input>
void map_into(const char* function, const char* label, const Exec& exec, const F& f,
              const First& first, const Last& last, const Input&... input) {
  using T = typename FirstValue<Input...>::type;
  using Out = std::conditional_t<IsPredicate, bool, T>;
  constexpr bool good_output = is_output<Exec, First, Out, 0, max_rank>() &&
                               matches_output<Exec, Out, First, Last>() &&
                               is_output<Exec, Last, Out, 0, max_rank>();
  constexpr bool good_inputs = (matches_output<Exec, T, First, Input>() && ...);
  static_assert(is_real<T>, "lockstep math: at least one input must be a View of float or double");
  static_assert(
      !is_real<T> || good_output,
      "lockstep math: the output must be a View of the inputs' element type (of bool for isnan, "
      "isinf and isfinite), not const, that the execution space, the first argument, can access");
  static_assert(!is_real<T> || !good_output || good_inputs,
                "lockstep math: each input must be a number, or an accessible View with the "
                "output's rank and the other inputs' element type");
  if constexpr (is_real<T> && good_output && good_inputs) {
    const Region region(function);
    (check_operand(function, input, first), ...);
    if constexpr (Outputs == 2) {
      (check_operand(function, input, last), ...);
      require_disjoint(function, "the two outputs", first, last);
    }
    if (first.size() != 0) map(exec, label, f, make_operands<T, Outputs>(first, last, input...));
  }
}

template <bool IsPredicate, class Exec, class F, class Arguments, std::size_t... I>
void map_into_last(const char* function, const char* label, const Exec& exec, const F& f,
                   const Arguments& arguments, std::index_sequence<I...> /*inputs*/) {
  const auto& output = std::get<sizeof...(I)>(arguments);
  map_into<IsPredicate, 1>(function, label, exec, f, output, output, std::get<I>(arguments)...);
}

/// The arguments are the inputs, and then the output.
template <bool IsPredicate, class Exec, class F, class... Arguments>
void map_arguments(const char* function, const char* label, const Exec& exec, const F& f,
                   const Arguments&... arguments) {
  map_into_last<IsPredicate>(function, label, exec, f, std::tie(arguments...),
                             std::make_index_sequence<sizeof...(Arguments) - 1>{});
}

/// A caller's function of Simd values, as a function of packs.
template <class F>
struct OnSimd {
  F f;

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <class T, int Lanes, class... More>
  LOCKSTEP_INLINE Pack<T, Lanes> operator()(Pack<T, Lanes> x, More... more) const {
    using S = Simd<T, Lanes>;
    constexpr bool is_generic = std::is_invocable_v<const F&, S, decltype(S(more))...>;
    static_assert(is_generic,
                  "lockstep::transform: the function must be generic and const, with a parameter "
                  "for each input, as in [](auto x) { return 2 * x; }");
    if constexpr (is_generic) x = S(f(S(x), S(more)...)).pack;
    return x;
  }
};

}  // namespace lockstep::detail
