// A number that is its own ready flag: until it is published, it holds a NaN that no published
// number is allowed to be. Each part of a complex number is a flag of its own.
#pragma once

#include <lockstep/core/number.hpp>
#include <lockstep/core/tickets.hpp>

namespace lockstep::detail {

template <class T>
LOCKSTEP_INLINE bool is_pending(Pack<T> x) {
  return x.bits()[0] == -1;
}

template <class P>
LOCKSTEP_INLINE bool is_pending(ComplexPack<P> x) {
  return is_pending(x.re) || is_pending(x.im);
}

template <class T>
LOCKSTEP_INLINE void mark_pending(T* address) {
  const auto mark = Pack<Real<T>>::wrap(rounded::opaque(Pack<Real<T>>::from_bits(-1).native));
  *address = to_scalar(from_parts<Number<T>>(mark, mark));
}

template <class T>
LOCKSTEP_INLINE Number<T> peek(const T* address) {
  const auto* parts = reinterpret_cast<const Real<T>*>(address);
  if constexpr (is_complex<T>) {
    return {load_relaxed(parts), load_relaxed(parts + 1)};
  } else {
    return load_relaxed(parts);
  }
}

template <class T>
LOCKSTEP_INLINE Number<T> wait_for(const T* address) {
  Number<T> x = peek(address);
  for (unsigned tries = 1; LOCKSTEP_UNLIKELY(is_pending(x)); ++tries) {
    back_off(tries);
    x = peek(address);
  }
  return x;
}

template <class T>
LOCKSTEP_INLINE void publish(T* address, Number<T> x) {
  if constexpr (is_complex<T>) {
    publish(reinterpret_cast<Real<T>*>(address), x.re);
    publish(reinterpret_cast<Real<T>*>(address) + 1, x.im);
  } else {
    store_relaxed(address, (is_pending(x) ? quiet_nan<Pack<T>>() : x)[0]);
  }
}

}  // namespace lockstep::detail
