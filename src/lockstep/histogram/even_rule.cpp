#include <cmath>
#include <cstdio>
#include <string>

#include <lockstep/core/checks.hpp>
#include <lockstep/core/float_environment.hpp>
#include <lockstep/histogram/even_rule.hpp>

namespace lockstep::detail {
namespace {

using Double = Pack<double>;

// x is a multiple of 2^bottom_exponent(x).
int bottom_exponent(Exact x) {
  return x.significand == 0 ? 1024 : x.exponent + trailing_zeros(x.significand);
}

// A product takes a fraction of the time of std::ldexp.
double times_power_of_two(double x, int exponent) {
  using F = Format<double>;
  if (std::abs(exponent) >= F::bias) return std::ldexp(x, exponent);
  return (Double::from_bits(F::one + exponent * F::min_normal) * x)[0];
}

TwoDoubles to_doubles(Exact x, int scale) {
  const TwoDoubles parts = split_significand(x);
  return {times_power_of_two(parts.high, x.exponent + scale),
          times_power_of_two(parts.low, x.exponent + scale)};
}

std::string to_text(Exact x) {
  char text[32];
  std::snprintf(text, sizeof text, "%.17g", to_doubles(x, 0).high + to_doubles(x, 0).low);
  return text;
}

// x without its bits below 2^exponent.
double truncate(double x, int exponent) {
  return times_power_of_two(std::trunc(times_power_of_two(x, -exponent)), exponent);
}

void check(std::int64_t bins, Exact lower, Exact upper) {
  if (bins < 1 || bins > max_bins) {
    reject("EvenBins", "the number of bins is " + std::to_string(bins) + " but must be from 1 to " +
                           std::to_string(max_bins));
  }
  if (top_exponent(lower) > 1024) reject("EvenBins", "lower is not a finite number");
  if (top_exponent(upper) > 1024) reject("EvenBins", "upper is not a finite number");
  if (sign_of_sum({upper, 1}, {lower, -1}, {lower, 0}) <= 0) {
    reject("EvenBins",
           "lower is " + to_text(lower) + " but must be less than upper, " + to_text(upper));
  }
}

}  // namespace

EvenRule::EvenRule(std::int64_t bins, Exact lower, Exact upper, bool closed)
    : lower_(lower), upper_(upper), bins_(static_cast<int>(bins)), closed_(closed) {
  const DefaultFloatEnvironment environment;
  check(bins, lower, upper);
  const int top = larger(top_exponent(lower), top_exponent(upper));
  const int scale = top > 900 ? -200 : top < -800 ? 400 : 0;
  unit_ = times_power_of_two(1.0, scale);
  scaled_lower_ = to_doubles(lower, scale);
  const TwoDoubles scaled_upper = to_doubles(upper, scale);
  const Double width = (Double(scaled_upper.high) - scaled_lower_.high) +
                       (Double(scaled_upper.low) - scaled_lower_.low);
  real_bins_ = bins_;
  bins_per_unit_ = (Double(real_bins_) / width)[0];
  guess_error_ = real_bins_ * 0x1p-48;
  if (scale == 0 && scaled_lower_.low == 0 && scaled_upper.low == 0) {
    fine_guess_ = {bins_, scaled_lower_.high, bins_per_unit_};
    coarse_guess_ = {bins_, scaled_lower_.high, bins_per_unit_};
    choose_method(scaled_lower_.high, scaled_upper.high);
  }
  // A longer integer rounds when it becomes a double, which is harmless only outside the range.
  if (top <= 53) method_for_long_integers_ = method_;
}

void EvenRule::choose_method(double lower, double upper) {
  const int bits_a_part = 53 - top_exponent(exact(bins_));
  const int cut = larger(top_exponent(lower_), top_exponent(upper_)) - bits_a_part;
  const int bottom = smaller(bottom_exponent(lower_), bottom_exponent(upper_));
  if (bottom < cut - bits_a_part) return;
  method_ = bottom >= cut ? Method::one_part : Method::two_parts;

  const auto part = [&](Double from, Double to) {
    return EdgePart{(from * real_bins_)[0], (to - from)[0]};
  };
  const Double lower_high = truncate(lower, cut);
  const Double upper_high = truncate(upper, cut);
  high_ = part(lower_high, upper_high);
  low_ = part(lower - lower_high, upper - upper_high);
}

}  // namespace lockstep::detail
