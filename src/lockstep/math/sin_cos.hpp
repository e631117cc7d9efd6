// Sine, cosine and tangent from two polynomials on one octant.
#pragma once

#include <lockstep/math/extended_quotients.hpp>
#include <lockstep/math/function.hpp>
#include <lockstep/math/reduce_angle.hpp>

namespace lockstep::detail {

template <class P>
struct Octant {
  Extended<P> sine;
  Extended<P> cosine;

  LOCKSTEP_INLINE explicit Octant(Extended<P> angle) {
    const P r = angle.high;
    const P square = padded_square(r);
    const P minus_half = r * -0.5F;
    const P parabola = fma(minus_half, r, 1);
    const P parabola_error = fma(minus_half, r, P(1) - parabola);
    cosine = {parabola, fma(square * square, cos_tail(square), fma(-r, angle.low, parabola_error))};
    sine = {r, fma(r * square, sin_tail(square), angle.low * parabola)};
  }

  /// The sine of the angle plus so many right angles.
  LOCKSTEP_INLINE P turned_sine(typename P::Bits quadrant) const {
    constexpr int width = Format<typename P::value_type>::width;
    const P value = select(lacks(quadrant, 1), rounded_sum(sine), rounded_sum(cosine));
    return flip_sign(value, (quadrant << (width - 2)) & Format<typename P::value_type>::sign_mask);
  }
};

/// Of::of takes |x| as an angle, and x's sign bit. Working on |x| makes the symmetries exact.
template <class Of>
struct Trigonometric {
  static constexpr bool is_long_chain = true;

  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    return valid_if(is_within(x, moderate_angle<typename P::value_type>),
                    Of::of(reduce_moderate(abs(x)), sign_bit(x)));
  }

  template <class P>
  static LOCKSTEP_INLINE auto anywhere(P x) {
    return Of::of(reduce_any(abs(x)), sign_bit(x));
  }
};

struct Sin : Trigonometric<Sin> {
  template <class P>
  static LOCKSTEP_INLINE P of(Angle<P> angle, typename P::Bits sign) {
    return flip_sign(Octant<P>(angle.remainder).turned_sine(angle.quadrant), sign);
  }
};

struct Cos : Trigonometric<Cos> {
  template <class P>
  static LOCKSTEP_INLINE P of(Angle<P> angle, typename P::Bits /*sign*/) {
    return Octant<P>(angle.remainder).turned_sine(angle.quadrant + 1);
  }
};

struct SinCos : Trigonometric<SinCos> {
  template <class P>
  static LOCKSTEP_INLINE Both<P> of(Angle<P> angle, typename P::Bits sign) {
    const Octant<P> octant(angle.remainder);
    return {flip_sign(octant.turned_sine(angle.quadrant), sign),
            octant.turned_sine(angle.quadrant + 1)};
  }
};

struct Tan : Trigonometric<Tan> {
  template <class P>
  static LOCKSTEP_INLINE P of(Angle<P> angle, typename P::Bits sign) {
    constexpr int width = Format<typename P::value_type>::width;
    const Octant<P> octant(angle.remainder);
    const Extended<P> sine = normalized(octant.sine);
    const Extended<P> cosine = normalized(octant.cosine);
    const auto even = lacks(angle.quadrant, 1);
    return flip_sign(rounded_sum(select(even, sine, cosine) / select(even, cosine, sine)),
                     sign ^ (angle.quadrant << (width - 1)));
  }
};

}  // namespace lockstep::detail
