// Finds the even bin of a sample exactly: guess the nearest edge k, then decide on which side of
// it the sample lies, by the sign of n x - (n - k) lower - k upper.
#pragma once

#include <cstdint>
#include <type_traits>

#include <lockstep/core/extended.hpp>
#include <lockstep/core/pack_convert.hpp>
#include <lockstep/histogram/exact.hpp>
#include <lockstep/histogram/guess.hpp>
#include <lockstep/histogram/slots.hpp>

namespace lockstep::detail {

class EvenRule {
 public:
  EvenRule() = default;
  /// Throws std::invalid_argument unless the arguments describe bins.
  EvenRule(std::int64_t bins, Exact lower, Exact upper, bool closed);

  LOCKSTEP_INLINE int bins() const { return bins_; }

  /// Calls take(i, the slots of the Lanes samples from i on), until `count` samples are covered.
  template <int Lanes, class S, class Take>
  LOCKSTEP_INLINE void for_each_slot(const S* samples, int count, const Take& take) const {
    if (closed_) return visit<true, Lanes>(samples, count, take);
    visit<false, Lanes>(samples, count, take);
  }

  /// For a caller who waits for each answer. Away from the edges a CPU has it sooner by guessing.
  template <class S>
  LOCKSTEP_INLINE int lone_bin(S sample) const {
    if constexpr (1 < host_lanes<double> && is_sample<S> && !is_long_integer<S>) {
      int bin = 0;
      if (fine_guess_.find_bin(load_as_double<1>(&sample), bin)) return bin;
    }
    return slot_of(*this, sample) - 1;
  }

  const Guess<float>& coarse_guess() const { return coarse_guess_; }

  /// Close to edge k, unless the bounds are extreme.
  LOCKSTEP_INLINE double rough_edge(int k) const {
    return (Pack<double>(k) / bins_per_unit_ + scaled_lower_.high)[0];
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

  void choose_method(double lower, double upper);

  LOCKSTEP_SAME_SPACE_AS_ARGUMENTS
  template <bool Closed, int Lanes, class S, class Take>
  LOCKSTEP_INLINE void visit(const S* samples, int count, const Take& take) const {
    const Method method = is_long_integer<S> ? method_for_long_integers_ : method_;
    if (method == Method::one_part) {
      for (int i = 0; i < count; i += Lanes)
        take(i, slots_of<Method::one_part, Closed, Lanes>(samples + i));
    } else if (method == Method::two_parts) {
      for (int i = 0; i < count; i += Lanes)
        take(i, slots_of<Method::two_parts, Closed, Lanes>(samples + i));
    } else if constexpr (Lanes == 1) {
      for (int i = 0; i < count; ++i) take(i, general_slot(samples[i]));
    } else {
      for (int i = 0; i < count; i += Lanes)
        take(i, slots_of<Method::general, Closed, Lanes>(samples + i));
    }
  }

  template <class S>
  LOCKSTEP_COLD Slots<1> general_slot(S sample) const {
    return closed_ ? slots_of<Method::general, true, 1>(&sample)
                   : slots_of<Method::general, false, 1>(&sample);
  }

  template <Method M, bool Closed, int Lanes, class S>
  LOCKSTEP_INLINE Slots<Lanes> slots_of(const S* samples) const {
    using P = Pack<double, Lanes>;
    const P x = load_as_double<Lanes>(samples);
    const P distance = M == Method::general ? scaled_distance(samples, x) : x - scaled_lower_.high;
    const auto [k, edge] = nearest_index(distance, P(bins_per_unit_), bins_);

    // Of the sample, against edge k.
    Order<P> order;
    if constexpr (M == Method::two_parts) {
      order = compare_product(x, P(real_bins_),
                              {fma(k, high_.step, high_.start), fma(k, low_.step, low_.start)});
    } else {
      const P side = M == Method::one_part
                         ? fma(x, real_bins_, -fma(k, high_.step, high_.start))
                         : settle(samples, edge, fma(distance, bins_per_unit_, -k));
      order = {side < 0, side <= 0};
    }
    auto before = order.less;
    if constexpr (Closed) before = before | (order.less_or_equal & (k == real_bins_));
    const Slots<Lanes> slot = minus_one_if(before, edge + 1);
    if constexpr (!is_real<S>) {
      return slot;
    } else if constexpr (Lanes == 1) {
      return is_nan(Pack<S>(*samples))[0] ? bins_ + nan_slot : slot;
    } else {
      return select(is_nan(x), bins_ + nan_slot, slot);
    }
  }

  /// Replaces a guessed distance from the edge, where it is too small to trust, by the true sign.
  template <class S, class P>
  LOCKSTEP_INLINE P settle(const S* samples, Slots<P::lanes> edge, P side) const {
    const auto doubtful = is_within(side, guess_error_);
    if (LOCKSTEP_LIKELY(!any(doubtful))) return side;
    for (int lane = 0; lane < P::lanes; ++lane) {
      if (doubtful[lane])
        side.set(lane, exact_side(exact(samples[lane]), static_cast<int>(edge[lane])));
    }
    return side;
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
  double guess_error_ = 0;
  EdgePart high_{};
  EdgePart low_{};
  Guess<double> fine_guess_;
  Guess<float> coarse_guess_;
  Exact lower_{};
  Exact upper_{};
  int bins_ = 0;
  Method method_ = Method::general;
  Method method_for_long_integers_ = Method::general;
  bool closed_ = false;
};

}  // namespace lockstep::detail
