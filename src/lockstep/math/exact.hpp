// The functions whose results are exact.
#pragma once

#include <lockstep/math/function.hpp>

namespace lockstep::detail {

/// |x| rounded to an integer, with ties to even.
template <class P>
LOCKSTEP_INLINE P nearest_magnitude(P x) {
  using T = typename P::value_type;
  constexpr T first_without_fraction = 1 / Format<T>::epsilon;
  return select(is_within(x, first_without_fraction),
                (abs(x) + first_without_fraction) - first_without_fraction, abs(x));
}

enum class Rounding : std::uint8_t { to_even, down, up, to_zero, half_away };

template <Rounding Mode>
struct Round {
#ifdef LOCKSTEP_ROUNDS_TO_INTEGERS
  static constexpr bool is_one_instruction = Mode != Rounding::half_away;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    if constexpr (is_one_instruction) {
      return P::wrap(rounded::to_integer<static_cast<int>(Mode)>(x.native));
    } else {
      // The largest number below a half, since adding a half would carry that one up too.
      const P nearly_half = P::from_bits(P(0.5F).bits() - 1);
      return Round<Rounding::to_zero>{}(x + with_sign_of(x, nearly_half));
    }
  }
#else
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    P size = nearest_magnitude(x);
    if constexpr (Mode != Rounding::to_even)
      size = select(size.bits() > magnitude_bits(x), size - 1, size);
    if constexpr (Mode == Rounding::half_away) {
      size = select(is_within(abs(x) - size, 0.5F), size, size + 1);
    } else if constexpr (Mode == Rounding::down || Mode == Rounding::up) {
      const auto outward = Mode == Rounding::down ? x.bits() < 0 : x.bits() > 0;
      size = select(outward & (size.bits() != magnitude_bits(x)), size + 1, size);
    }
    return with_sign_of(x, size);
  }
#endif
};

using Nearbyint = Round<Rounding::to_even>;
using Trunc = Round<Rounding::to_zero>;
using Floor = Round<Rounding::down>;
using Ceil = Round<Rounding::up>;
using RoundHalfAway = Round<Rounding::half_away>;

struct Abs {
  static constexpr bool is_one_instruction = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    return P::from_bits(magnitude_bits(x));
  }
};

struct Copysign {
  static constexpr bool is_one_instruction = true;

  template <class P>
  LOCKSTEP_INLINE P operator()(P x, P y) const {
    return with_sign_of(y, x);
  }
};

/// A NaN loses to a number, and -0 is less than +0.
template <bool IsMax>
struct Extreme {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x, P y) const {
    const auto key = [](P v) LOCKSTEP_INLINE_LAMBDA {
      return select(v.bits() < 0, -1 - magnitude_bits(v), v.bits());
    };
    const auto y_wins = IsMax ? key(y) > key(x) : key(y) < key(x);
    return select(is_nan(x) | (y_wins & !is_nan(y)), y, x);
  }
};

using Fmin = Extreme<false>;
using Fmax = Extreme<true>;

struct Fma {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x, P y, P z) const {
    return fma(x, y, z);
  }
};

struct IsNan {
  template <class P>
  LOCKSTEP_INLINE typename P::Condition operator()(P x) const {
    return is_nan(x);
  }
};

struct IsInf {
  template <class P>
  LOCKSTEP_INLINE typename P::Condition operator()(P x) const {
    return magnitude_bits(x) == Format<typename P::value_type>::infinity;
  }
};

struct IsFinite {
  template <class P>
  LOCKSTEP_INLINE typename P::Condition operator()(P x) const {
    return is_finite(x);
  }
};

}  // namespace lockstep::detail
