// Two packs that take each step in turn. A core looks only so far ahead, so a long chain of
// dependent steps leaves it idle unless a second chain is woven into the first.
#pragma once

#include <type_traits>

#include <lockstep/core/exponents.hpp>
#include <lockstep/core/lookup.hpp>
#include <lockstep/core/stepwise_sqrt.hpp>

namespace lockstep::detail {
inline namespace LOCKSTEP_ISA {

/// Of masks. That of packs follows.
template <class X>
struct Twin {
  X first;
  X second;
};

template <class T, int Lanes>
struct Twin<Pack<T, Lanes>> {
  using Half = Pack<T, Lanes>;
  using value_type = T;
  using Bits = Twin<typename Half::Bits>;
  using Condition = Twin<typename Half::Condition>;
  /// Of each half.
  static constexpr int lanes = Lanes;

  Half first;
  Half second;

  Twin() = default;
  // g++ would copy the whole in narrow pieces, which a core is slow to read back as packs.
  LOCKSTEP_INLINE Twin(const Twin& other) : first(other.first), second(other.second) {}
  Twin& operator=(const Twin&) = default;
  LOCKSTEP_INLINE Twin(Half a, Half b) : first(a), second(b) {}
  // NOLINTNEXTLINE(google-explicit-constructor)
  LOCKSTEP_INLINE Twin(T value) : first(value), second(value) {}

  LOCKSTEP_INLINE Bits bits() const { return {first.bits(), second.bits()}; }
  static LOCKSTEP_INLINE Twin from_bits(Bits pattern) {
    return {Half::from_bits(pattern.first), Half::from_bits(pattern.second)};
  }
};

template <class X>
inline constexpr bool is_twin = false;
template <class X>
inline constexpr bool is_twin<Twin<X>> = true;

template <class... X>
using IfTwins =
    std::enable_if_t<(is_twin<X> || ...) && ((is_twin<X> || std::is_arithmetic_v<X>)&&...), int>;

/// A plain number serves both halves.
template <int Which, class X>
LOCKSTEP_INLINE auto half_of(X x) {
  if constexpr (is_twin<X>) {
    return Which == 0 ? x.first : x.second;
  } else {
    return x;
  }
}

template <class X>
LOCKSTEP_INLINE Twin<X> twin(X first, X second) {
  return {first, second};
}

#define LOCKSTEP_ON_BOTH(symbol)                                                         \
  template <class A, class B, IfTwins<A, B> = 0>                                         \
  LOCKSTEP_INLINE auto operator symbol(A a, B b) {                                       \
    return twin(half_of<0>(a) symbol half_of<0>(b), half_of<1>(a) symbol half_of<1>(b)); \
  }
LOCKSTEP_ON_BOTH(+)
LOCKSTEP_ON_BOTH(-)
LOCKSTEP_ON_BOTH(*)
LOCKSTEP_ON_BOTH(/)
LOCKSTEP_ON_BOTH(&)
LOCKSTEP_ON_BOTH(|)
LOCKSTEP_ON_BOTH(^)
LOCKSTEP_ON_BOTH(<<)
LOCKSTEP_ON_BOTH(>>)
LOCKSTEP_ON_BOTH(<)
LOCKSTEP_ON_BOTH(>)
LOCKSTEP_ON_BOTH(>=)
LOCKSTEP_ON_BOTH(==)
#undef LOCKSTEP_ON_BOTH

#define LOCKSTEP_ON_BOTH(name)                                   \
  template <class... X, IfTwins<X...> = 0>                       \
  LOCKSTEP_INLINE auto name(X... x) {                            \
    return twin(name(half_of<0>(x)...), name(half_of<1>(x)...)); \
  }
LOCKSTEP_ON_BOTH(abs)
LOCKSTEP_ON_BOTH(capped_abs)
LOCKSTEP_ON_BOTH(flip_sign)
LOCKSTEP_ON_BOTH(fma)
LOCKSTEP_ON_BOTH(greatest)
LOCKSTEP_ON_BOTH(has_normal_remainder)
LOCKSTEP_ON_BOTH(is_between)
LOCKSTEP_ON_BOTH(is_positive_normal)
LOCKSTEP_ON_BOTH(is_within)
LOCKSTEP_ON_BOTH(lacks)
LOCKSTEP_ON_BOTH(leading_integer)
LOCKSTEP_ON_BOTH(least)
LOCKSTEP_ON_BOTH(magnitude_bits)
LOCKSTEP_ON_BOTH(reciprocal)
LOCKSTEP_ON_BOTH(scale_by)
LOCKSTEP_ON_BOTH(select)
LOCKSTEP_ON_BOTH(sign_bit)
LOCKSTEP_ON_BOTH(sqrt)
LOCKSTEP_ON_BOTH(stepwise_sqrt)
#undef LOCKSTEP_ON_BOTH

template <class X>
LOCKSTEP_INLINE Twin<X> operator-(Twin<X> x) {
  return {-x.first, -x.second};
}

template <int Size, class T, class X>
LOCKSTEP_INLINE auto lookup(const T* table, Twin<X> index) {
  return twin(lookup<Size>(table, index.first), lookup<Size>(table, index.second));
}

template <class X>
LOCKSTEP_INLINE bool all(Twin<X> mask) {
  return all(mask.first & mask.second);
}

}  // namespace LOCKSTEP_ISA
}  // namespace lockstep::detail
