// Finds the even bin of a sample exactly: guess the nearest edge k, then decide on which side of
// it the sample lies, by the sign of n x - (n - k) lower - k upper.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/extended.hpp>
#include <lockstep/core/pack_convert.hpp>
#include <lockstep/histogram/exact.hpp>

namespace lockstep::detail {

template <class T>
constexpr bool is_sample = is_real<T> || (std::is_integral_v<T> && sizeof(T) <= 8);

/// A sample's slot is its bin plus 1. Slot 0 is below the range, and these follow the last bin.
enum SlotAfterBins { above_slot = 1, nan_slot, masked_slot, extra_slots };

constexpr int max_bins = 1 << 30;

class EvenRule {
 public:
  EvenRule() = default;
  /// Throws std::invalid_argument unless the arguments describe bins.
  EvenRule(std::int64_t bins, Exact lower, Exact upper, bool closed);

  LOCKSTEP_INLINE int bins() const { return bins_; }

  /// Writes the slots of `count` samples, a multiple of Lanes.
  template <int Lanes, class S, class Slot>
  LOCKSTEP_INLINE void find_slots(const S* samples, int count, Slot* slots) const {
    switch (is_long_integer<S> ? method_for_long_integers_ : method_) {
      case Method::one_part: return find_slots<Method::one_part, Lanes>(samples, count, slots);
      case Method::two_parts: return find_slots<Method::two_parts, Lanes>(samples, count, slots);
      default: return find_slots<Method::general, Lanes>(samples, count, slots);
    }
  }

 private:
  /// If the bounds have few enough bits between them, n times an edge is one double or the sum of
  /// two, and the sign costs a few FMAs. Otherwise a sample close to an edge needs long integers.
  enum class Method : std::uint8_t { one_part, two_parts, general };

  /// A part of n times edge k: start + k step, without error.
  struct EdgePart {
    double start;
    double step;
  };

  template <class S>
  static constexpr bool is_long_integer = std::is_integral_v<S> && sizeof(S) == 8;

  void choose_method(double lower, double upper);

  template <Method M, int Lanes, class S, class Slot>
  LOCKSTEP_INLINE void find_slots(const S* samples, int count, Slot* slots) const {
    for (int i = 0; i < count; i += Lanes) {
      const auto found = slots_of<M, Lanes>(samples + i);
      if constexpr (Lanes == 1) {
        slots[i] = static_cast<Slot>(found[0]);
      } else {
        found.store(slots + i);
      }
    }
  }

  template <Method M, int Lanes, class S>
  LOCKSTEP_INLINE Pack<std::int64_t, Lanes> slots_of(const S* samples) const {
    using P = Pack<double, Lanes>;
    constexpr double shift = integer_shift<double>;
    const P x = load_as_double<Lanes>(samples);
    const P distance = M == Method::general ? scaled_distance(samples, x) : x - scaled_lower_.high;
    const P shifted = clamp(fma(distance, bins_per_unit_, shift), P(shift), P(shifted_bins_));
    const P k = shifted - shift;
    const auto edge = shifted.bits() - P(shift).bits();

    P side;
    if constexpr (M == Method::one_part) {
      side = fma(x, real_bins_, -fma(k, high_.step, high_.start));
    } else if constexpr (M == Method::two_parts) {
      const auto sum =
          exact_ordered_sum(fma(k, high_.step, high_.start), fma(k, low_.step, low_.start));
      side = fma(x, real_bins_, -sum.high) - sum.low;
    } else {
      side = fma(distance, bins_per_unit_, -k);
      const auto doubtful = is_within(side, guess_error_);
      if (LOCKSTEP_UNLIKELY(any(doubtful))) {
        for (int lane = 0; lane < Lanes; ++lane) {
          if (doubtful[lane]) {
            side.set(lane, exact_side(exact(samples[lane]), static_cast<int>(edge[lane])));
          }
        }
      }
    }

    auto before = side < 0;
    if (closed_) before = before | ((side == 0) & (edge == bins_));
    const auto slot = select(before, edge, edge + 1);
    if constexpr (is_real<S>) {
      return select(is_nan(x), bins_ + nan_slot, slot);
    } else {
      return slot;
    }
  }

  /// (x - lower) unit_, with a small relative error however wide or narrow the range is.
  template <class S, class P>
  LOCKSTEP_INLINE P scaled_distance([[maybe_unused]] const S* samples, P x) const {
    P rest = 0;
    if constexpr (is_long_integer<S>) {
      for (int lane = 0; lane < P::lanes; ++lane) {
        const TwoDoubles parts = split_significand(exact(samples[lane]));
        x.set(lane, parts.high);
        rest.set(lane, parts.low);
      }
    }
    return fma(x, unit_, -scaled_lower_.high) + fma(rest, unit_, -scaled_lower_.low);
  }

  LOCKSTEP_COLD int exact_side(Exact x, int edge) const {
    return sign_of_sum({x, bins_}, {lower_, edge - bins_}, {upper_, -edge});
  }

  // A power of two that keeps the guess in range. It is 1 for all but extreme bounds.
  double unit_ = 1;
  TwoDoubles scaled_lower_{};
  double bins_per_unit_ = 0;
  double real_bins_ = 0;
  double shifted_bins_ = 0;
  double guess_error_ = 0;
  EdgePart high_{};
  EdgePart low_{};
  Exact lower_{};
  Exact upper_{};
  int bins_ = 0;
  Method method_ = Method::general;
  Method method_for_long_integers_ = Method::general;
  bool closed_ = false;
};

}  // namespace lockstep::detail
