// Sine and cosine from the polynomials on one octant. Error below 0.85 ULP.
#pragma once

#include <lockstep/math/reduce_angle.hpp>

namespace lockstep::detail {

template <class P>
LOCKSTEP_INLINE P sine_of(Angle<P> angle) {
  const P r = angle.remainder.high;
  const P low = angle.remainder.low;
  const P square = r * r;
  const P minus_half = r * -0.5F;
  const P parabola = fma(minus_half, r, 1);
  const P parabola_error = fma(minus_half, r, P(1) - parabola);
  const P cosine = parabola + fma(square * square, cos_tail(square), fma(-r, low, parabola_error));
  const P sine = r + fma(r * square, sin_tail(square), low * parabola);

  constexpr int width = Format<typename P::value_type>::width;
  const P value = select((angle.quadrant & 1) == 0, sine, cosine);
  return flip_sign(value, angle.quadrant >> 1 << (width - 1));
}

/// sin(|x| + QuarterTurns pi / 2). Working on |x| makes the symmetries exact.
template <int QuarterTurns>
struct ShiftedSine {
  template <class P>
  static LOCKSTEP_INLINE P of(Angle<P> angle) {
    return sine_of(Angle<P>{angle.remainder, angle.quadrant + QuarterTurns});
  }

  template <class P>
  static LOCKSTEP_COLD P anywhere(P x) {
    return of(reduce_any(abs(x)));
  }

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    if (LOCKSTEP_UNLIKELY(!all(is_within(x, moderate_angle<typename P::value_type>)))) {
      return anywhere(x);
    }
    return of(reduce_moderate(abs(x)));
  }
};

struct Sin {
  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    return flip_sign(ShiftedSine<0>{}(x), sign_bit(x));
  }
};

using Cos = ShiftedSine<1>;

}  // namespace lockstep::detail
