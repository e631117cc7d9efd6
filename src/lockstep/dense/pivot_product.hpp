// The determinant from the pivots. Its exponent is kept apart, so that only the result itself can
// overflow or underflow.
#pragma once

#include <lockstep/dense/elimination.hpp>

namespace lockstep::detail {

template <class X>
class PivotProduct {
  using P = Real<X>;
  using Bits = typename P::Bits;
  using F = Format<typename P::value_type>;

 public:
  /// The scales are those of any one row and column that no other step gives.
  LOCKSTEP_INLINE void include(X pivot, typename P::Condition flips_sign, P row_scale,
                               P column_scale) {
    const X product = significand_ * select(flips_sign, -pivot, pivot);
    const P scale = scale_for(product);
    significand_ = product * scale;
    exponent_ = exponent_ - exponent_of(scale) - exponent_of(row_scale) - exponent_of(column_scale);
  }

  LOCKSTEP_INLINE X value(const Verdict<P>& verdict) const {
    const Bits first = within_range(exponent_);
    const X result = scale_without_negative_zero(significand_ * power_of_two(first),
                                                 power_of_two(within_range(exponent_ - first)));
    // The steps after a zero pivot give NaN.
    const X if_finite = select(is_finite(significand_), result, from_parts<X>(0));
    return select(verdict.input_is_finite(), if_finite, not_a_number<X>());
  }

 private:
  static LOCKSTEP_INLINE Bits exponent_of(P power) {
    return (power.bits() >> F::fraction_bits) - F::bias;
  }
  static LOCKSTEP_INLINE P power_of_two(Bits exponent) {
    return P::from_bits((exponent + F::bias) << F::fraction_bits);
  }
  static LOCKSTEP_INLINE Bits within_range(Bits exponent) {
    return select(exponent > F::bias, Bits(F::bias),
                  select(exponent < 1 - F::bias, Bits(1 - F::bias), exponent));
  }

  X significand_ = from_parts<X>(1);
  Bits exponent_ = 0;
};

}  // namespace lockstep::detail
