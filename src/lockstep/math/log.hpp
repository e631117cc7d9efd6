// log x = k ln 2 + 2 atanh(f / (2 + f)), where x = 2^k (1 + f). Error below 0.9 ULP.
#pragma once

#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>

namespace lockstep::detail {

/// 2^k (1 + f), with 1 + f between sqrt(1/2) and sqrt 2.
template <class P>
struct NearOne {
  P k;
  P f;
};

template <class P>
LOCKSTEP_INLINE typename P::Condition is_positive_normal(P x) {
  using F = Format<typename P::value_type>;
  // Infinity and NaN wrap around to negative numbers.
  return x.bits() + F::min_normal > 2 * F::min_normal - 1;
}

template <class P>
LOCKSTEP_INLINE NearOne<P> split_normal(P x) {
  using T = typename P::value_type;
  using F = Format<T>;
  const auto lowest = bit_cast<Word<T>>(T{Constants<T>::sqrt_half});
  const auto raised = x.bits() + (F::one - lowest);
  return {small_integer_to_real<P>((raised >> F::fraction_bits) - F::bias),
          P::from_bits((raised & F::fraction_mask) + lowest) - 1};
}

/// The same for subnormal numbers too.
template <class P>
LOCKSTEP_INLINE NearOne<P> split_positive(P x) {
  using T = typename P::value_type;
  using F = Format<T>;
  const auto subnormal = x.bits() < F::min_normal;
  const NearOne<P> parts = split_normal(select(subnormal, x * (1 / F::epsilon), x));
  return {select(subnormal, parts.k - T{F::fraction_bits}, parts.k), parts.f};
}

template <class P>
LOCKSTEP_INLINE P log_of(NearOne<P> x) {
  using C = Constants<typename P::value_type>;
  // 2 s = f - f^2 / 2 + s f^2 / 2, which leaves the rounded s only the small terms.
  const P s = x.f / (x.f + 2);
  const P square = s * s;
  const P half = x.f * 0.5F;
  const P small = fma(s, fma(half, x.f, square * atanh_tail(square)), x.k * C::ln2_low);
  return fma(x.k, C::ln2_high, x.f + fma(-half, x.f, small));
}

/// To a relative error of 2^-67, for doubles.
template <class P>
LOCKSTEP_INLINE Extended<P> extended_log_of(NearOne<P> x) {
  using C = Constants<double>;
  using E = Extended<P>;
  const E divisor = exact_ordered_sum(P(2), x.f);
  const P inverse = reciprocal(divisor.high);
  const P s = x.f * inverse;
  const P s_low = fma(-s, divisor.low, fma(-s, divisor.high, x.f)) * inverse;

  const E square = exact_product(s, s);
  const P z = square.high;
  E series = exact_ordered_sum(P(C::two_fifths_high), z * atanh_far_tail(z));
  series.low = series.low + C::two_fifths_low;
  series = ordered_sum(E{C::two_thirds_high, C::two_thirds_low}, square * series);

  const P slope = fma(fma(fma(z, 2, 2), z, 2), z, 2);
  const E leading = ordered_sum(E{x.k * C::ln2_high, x.k * C::ln2_low}, E{s + s, s_low * slope});
  const E sum = ordered_sum(leading, (square * s) * series);
  return exact_ordered_sum(sum.high, sum.low);
}

struct Log {
  template <class P>
  static LOCKSTEP_COLD P anywhere(P x) {
    P result = select(is_finite(x), log_of(split_positive(x)), x + x);
    result = select(x.bits() < 0, quiet_nan<P>(), result);
    return select(is_zero(x), flip_sign(infinity<P>(), Format<typename P::value_type>::sign_mask),
                  result);
  }

  template <class P>
  LOCKSTEP_INLINE P operator()(P x) const {
    if (LOCKSTEP_UNLIKELY(!all(is_positive_normal(x)))) return anywhere(x);
    return log_of(split_normal(x));
  }
};

}  // namespace lockstep::detail
