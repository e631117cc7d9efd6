// log x = k ln 2 + 2 atanh(f / (2 + f)), where x = 2^k (1 + f).
#pragma once

#include <lockstep/core/exponents.hpp>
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

/// 2^k m, with m between `lowest` and twice that.
template <class P>
struct Binade {
  P k;
  P m;
  /// k in the place of an exponent, and below it how far m is through its range.
  typename P::Bits position;

  /// For a normal x.
  LOCKSTEP_INLINE Binade(P x, typename P::value_type lowest) {
    using T = typename P::value_type;
    position = x.bits() - bit_cast<Word<T>>(lowest);
    k = leading_integer(position);
    m = P::from_bits((position & Format<T>::fraction_mask) + bit_cast<Word<T>>(lowest));
  }

  /// For a subnormal one too.
  static LOCKSTEP_INLINE Binade of_positive(P x, typename P::value_type lowest) {
    using F = Format<typename P::value_type>;
    const auto subnormal = x.bits() < F::min_normal;
    Binade parts(select(subnormal, x * (1 / F::epsilon), x), lowest);
    parts.k = select(subnormal, parts.k - F::fraction_bits, parts.k);
    return parts;
  }
};

template <class P>
LOCKSTEP_INLINE NearOne<P> split_normal(P x) {
  const Binade<P> parts(x, Constants<typename P::value_type>::sqrt_half);
  return {parts.k, parts.m - 1};
}

template <class P>
LOCKSTEP_INLINE NearOne<P> split_positive(P x) {
  const auto parts = Binade<P>::of_positive(x, Constants<typename P::value_type>::sqrt_half);
  return {parts.k, parts.m - 1};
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
  const P curvature = fma(-(x.f * 0.5F), x.f, fma(tail.s, tail.factor, small));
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
  const Binade<P> parts(x.high, Constants<T>::sqrt_half);
  const P scale = P::from_bits(Format<T>::one - (x.high.bits() - parts.m.bits()));
  const P rest = parts.m - 1;
  const P f = fma(x.low, scale, rest);
  const P f_low = fma(x.low, scale, rest - f);
  return log_of(NearOne<P>{parts.k, f}, fma(parts.k, Constants<T>::ln2_low, fma(-f, f_low, f_low)));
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

/// offset + factor log(1 + f), where the offset is 0 or the larger. The low part is not normalized.
template <class P>
LOCKSTEP_INLINE Extended<P> scaled_log(P offset, Extended<P> factor, P f) {
  const P half = f * 0.5F;
  const P parabola = fma(-half, f, f);
  const P head = fma(parabola, factor.high, offset);
  const P head_error = fma(parabola, factor.low, fma(parabola, factor.high, offset - head));
  const LogTail<P> tail(f);
  return {head,
          fma(fma(tail.s, tail.factor, fma(-half, f, f - parabola)), factor.high, head_error)};
}

struct Log2 : Logarithm<Log2> {
  template <class P>
  static LOCKSTEP_INLINE P of(NearOne<P> x) {
    using C = Constants<typename P::value_type>;
    return rounded_sum(scaled_log<P>(x.k, {C::log2_e, C::log2_e_low}, x.f));
  }
};

struct Log10 : Logarithm<Log10> {
  template <class P>
  static LOCKSTEP_INLINE P of(NearOne<P> x) {
    using C = Constants<typename P::value_type>;
    const auto sum = scaled_log<P>(x.k * C::log10_2_high, {C::log10_e_high, C::log10_e_low}, x.f);
    return sum.high + fma(x.k, C::log10_2_low, sum.low);
  }
};

struct Log1p {
  template <class P>
  static LOCKSTEP_INLINE auto attempt(P x) {
    using F = Format<typename P::value_type>;
    // A tiny x would make subnormal numbers, and 0 a division, that hardware is slow at.
    const auto is_tiny = is_within(x, F::epsilon / 4);
    // The sum's error is lost only where x is too large for it to matter.
    const Extended<P> sum = exact_ordered_sum(P(1), select(is_tiny, P(0.25F), x));
    return valid_if(is_between(sum.high, F::min_normal, F::infinity - 2 * F::min_normal),
                    select(is_tiny, x, log_of(sum)));
  }

  template <class P>
  static LOCKSTEP_INLINE P anywhere(P x) {
    const auto moderate = attempt(x);
    return select(moderate.valid, moderate.value, Log::anywhere(x + 1));
  }
};

}  // namespace lockstep::detail
