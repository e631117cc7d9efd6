// Real and complex packs behind one interface.
#pragma once

#include <Kokkos_Complex.hpp>

#include <lockstep/core/pack_math.hpp>

namespace lockstep::detail {

template <class P>
struct ComplexPack {
  using Condition = typename P::Condition;
  P re;
  P im;

  friend LOCKSTEP_INLINE ComplexPack operator-(ComplexPack a) { return {-a.re, -a.im}; }
  friend LOCKSTEP_INLINE ComplexPack operator+(ComplexPack a, ComplexPack b) {
    return {a.re + b.re, a.im + b.im};
  }
  friend LOCKSTEP_INLINE ComplexPack operator-(ComplexPack a, ComplexPack b) {
    return {a.re - b.re, a.im - b.im};
  }
  friend LOCKSTEP_INLINE ComplexPack operator*(ComplexPack a, P b) { return {a.re * b, a.im * b}; }
  friend LOCKSTEP_INLINE ComplexPack operator*(ComplexPack a, ComplexPack b) {
    return {fma(-a.im, b.im, a.re * b.re), fma(a.im, b.re, a.re * b.im)};
  }
  friend LOCKSTEP_INLINE ComplexPack fma(ComplexPack a, ComplexPack b, ComplexPack c) {
    return {fma(-a.im, b.im, fma(a.re, b.re, c.re)), fma(a.im, b.re, fma(a.re, b.im, c.im))};
  }
  friend LOCKSTEP_INLINE ComplexPack select(Condition condition, ComplexPack a, ComplexPack b) {
    return {select(condition, a.re, b.re), select(condition, a.im, b.im)};
  }
};

/// How a scalar or a pack is made of real parts.
template <class X>
struct Parts {
  using Real = X;
  static constexpr int count = 1;
};
template <class T>
struct Parts<Kokkos::complex<T>> {
  using Real = T;
  static constexpr int count = 2;
};
template <class P>
struct Parts<ComplexPack<P>> {
  using Real = P;
  static constexpr int count = 2;
};

template <class X>
using Real = typename Parts<X>::Real;

template <class X>
constexpr bool is_complex = Parts<X>::count == 2;

template <class T>
constexpr bool is_real_or_complex = is_real<Real<T>>;

/// The pack of a scalar type T.
template <class T, int Lanes = 1>
using Number =
    std::conditional_t<is_complex<T>, ComplexPack<Pack<Real<T>, Lanes>>, Pack<Real<T>, Lanes>>;

template <class X>
LOCKSTEP_INLINE X from_parts(Real<X> re, [[maybe_unused]] Real<X> im = 0) {
  if constexpr (is_complex<X>) {
    return {re, im};
  } else {
    return re;
  }
}

template <class T>
LOCKSTEP_INLINE Number<T> to_number(const T& scalar) {
  if constexpr (is_complex<T>) {
    return {admit(scalar.real()), admit(scalar.imag())};
  } else {
    return admit(scalar);
  }
}

template <class T>
LOCKSTEP_INLINE T to_scalar(Pack<T> x) {
  return x[0];
}

template <class T>
LOCKSTEP_INLINE Kokkos::complex<T> to_scalar(ComplexPack<Pack<T>> x) {
  return {x.re[0], x.im[0]};
}

template <class X>
LOCKSTEP_INLINE Real<X> real_part(X x) {
  if constexpr (is_complex<X>) {
    return x.re;
  } else {
    return x;
  }
}

template <class X>
LOCKSTEP_INLINE X conjugate(X x) {
  if constexpr (is_complex<X>) {
    return {x.re, -x.im};
  } else {
    return x;
  }
}

/// x factor, with +0 for a zero of either sign.
template <class X>
LOCKSTEP_INLINE X scale_without_negative_zero(X x, Real<X> factor) {
  const Real<X> zero = Real<X>::wrap(rounded::opaque(Real<X>(0).native));
  if constexpr (is_complex<X>) {
    return {fma(x.re, factor, zero), fma(x.im, factor, zero)};
  } else {
    return fma(x, factor, zero);
  }
}

/// Within a factor of sqrt 2 of the absolute value.
template <class X>
LOCKSTEP_INLINE Real<X> magnitude(X x) {
  if constexpr (is_complex<X>) {
    return abs(x.re) + abs(x.im);
  } else {
    return abs(x);
  }
}

/// The exponent bits of the larger part.
template <class X>
LOCKSTEP_INLINE typename Real<X>::Bits exponent_field(X x) {
  if constexpr (is_complex<X>) {
    return max_leading(exponent_field(x.re), exponent_field(x.im));
  } else {
    return x.bits() & Format<typename X::value_type>::infinity;
  }
}

template <class P>
LOCKSTEP_INLINE typename P::Condition is_finite(ComplexPack<P> x) {
  return is_finite(x.re) & is_finite(x.im);
}

/// For equilibrated values, whose squares stay in range.
template <class P>
LOCKSTEP_INLINE ComplexPack<P> reciprocal(ComplexPack<P> x) {
  return ComplexPack<P>{x.re, -x.im} * reciprocal(fma(x.re, x.re, x.im * x.im));
}

/// The divisor is scaled to about 1 first, so that its square stays in range.
template <class T>
LOCKSTEP_INLINE ComplexPack<Pack<T>> operator/(ComplexPack<Pack<T>> a, ComplexPack<Pack<T>> b) {
  const auto scale = Pack<T>::from_bits(
      larger<Word<T>>(2 * Format<T>::one - exponent_field(b)[0], Format<T>::min_normal));
  b = b * scale;
  const Pack<T> square = fma(b.re, b.re, b.im * b.im);
  a = a * conjugate(b);
  return {a.re / square * scale, a.im / square * scale};
}

template <class X>
LOCKSTEP_INLINE X not_a_number() {
  return from_parts<X>(quiet_nan<Real<X>>(), quiet_nan<Real<X>>());
}

}  // namespace lockstep::detail
