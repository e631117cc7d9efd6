// log x = k ln 2 + 2 atanh(f / (2 + f)), where x = 2^k (1 + f).
#pragma once

#include <lockstep/core/extended.hpp>
#include <lockstep/math/coefficients.hpp>
#include <lockstep/math/function.hpp>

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

/// log(1 + f) - f + f^2 / 2 is the product of these two. Since 2 s = f - f^2 / 2 + s f^2 / 2, the
/// rounded s has only the small terms to give.
template <class P>
struct LogTail {
  P s;
  P factor;

  LOCKSTEP_INLINE explicit LogTail(P f) : s(f / (f + 2)) {
    const P square = padded_square(s);
    factor = fma(square, atanh_tail(square), (f * 0.5F) * f);
  }
};

template <class P>
LOCKSTEP_INLINE P log_of(NearOne<P> x, P small) {
  const LogTail<P> tail(x.f);
  const P curvature = fma(x.f * -0.5F, x.f, fma(tail.s, tail.factor, small));
  return fma(x.k, Constants<typename P::value_type>::ln2_high, x.f + curvature);
}

template <class P>
LOCKSTEP_INLINE P log_of(NearOne<P> x) {
  return log_of(x, x.k * Constants<typename P::value_type>::ln2_low);
}

/// For a normal x.high that is less than a quarter of the largest number.
template <class P>
LOCKSTEP_INLINE P log_of(Extended<P> x) {
  using T = typename P::value_type;
  const NearOne<P> parts = split_normal(x.high);
  const P scale = P::from_bits(Format<T>::one - (x.high.bits() - (parts.f + 1).bits()));
  const Extended<P> f = exact_ordered_sum(parts.f, x.low * scale);
  return log_of(NearOne<P>{parts.k, f.high},
                fma(parts.k, Constants<T>::ln2_low, fma(-f.high, f.low, f.low)));
}

/// To a relative error of 2^-67, for doubles. The low part is not normalized.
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
  return ordered_sum(leading, (square * s) * series);
}

/// The result for a positive x, and C's for any other.
template <class P>
LOCKSTEP_INLINE P with_log_poles(P x, P if_positive) {
  const P result = select(x.bits() < 0, quiet_nan<P>(), select(is_finite(x), if_positive, x + x));
  return select(is_zero(x), flip_sign(infinity<P>(), Format<typename P::value_type>::sign_mask),
                result);
}

template <class Base>
struct Logarithm {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    return valid_if(is_positive_normal(x), Base::of(split_normal(x)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    return with_log_poles(x, Base::of(split_positive(x)));
  }
};

struct Log : Logarithm<Log> {
  template <class P>
  static LOCKSTEP_INLINE P of(NearOne<P> x) {
    return log_of(x);
  }
};

/// offset + factor log(1 + f). Only the last steps wait for the division.
template <class P>
LOCKSTEP_INLINE P scaled_log(Extended<P> offset, Extended<P> factor, P f) {
  const P minus_half = f * -0.5F;
  const P parabola = fma(minus_half, f, f);
  const Extended<P> product = Extended<P>{parabola, fma(minus_half, f, f - parabola)} * factor;
  const Extended<P> sum = exact_ordered_sum(offset.high, product.high);
  const LogTail<P> tail(f);
  return sum.high + fma(tail.s * factor.high, tail.factor, sum.low + (product.low + offset.low));
}

struct Log2 : Logarithm<Log2> {
  template <class P>
  static LOCKSTEP_INLINE P of(NearOne<P> x) {
    using C = Constants<typename P::value_type>;
    return scaled_log<P>({x.k, 0}, {C::log2_e, C::log2_e_low}, x.f);
  }
};

struct Log10 : Logarithm<Log10> {
  template <class P>
  static LOCKSTEP_INLINE P of(NearOne<P> x) {
    using C = Constants<typename P::value_type>;
    return scaled_log<P>({x.k * C::log10_2_high, x.k * C::log10_2_low},
                         {C::log10_e_high, C::log10_e_low}, x.f);
  }
};

struct Log1p {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    // A tiny x would make subnormal numbers, and 0 a division, that hardware is slow at.
    const auto is_tiny = is_within(x, Format<typename P::value_type>::epsilon / 4);
    // The sum's error is lost only where x is too large for it to matter.
    const Extended<P> sum = exact_ordered_sum(P(1), select(is_tiny, P(0.25F), x));
    return valid_if(is_positive_normal(sum.high * 4), select(is_tiny, x, log_of(sum)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, Log::anywhere(x + 1));
  }
};

}  // namespace lockstep::detail
