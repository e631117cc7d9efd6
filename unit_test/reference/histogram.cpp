#include "reference/histogram.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace reference {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

// A fixed-point sum of multiples of numbers, in 16-bit digits whose carries are put off.
class LongSum {
 public:
  void add(long double value, std::int64_t factor) {
    int exponent = 0;
    const long double fraction = std::frexp(std::fabs(value), &exponent);
    const auto significand = static_cast<std::uint64_t>(std::ldexp(fraction, 64));
    const int position = exponent + 1104;
    for (int piece = 0; piece < 8; ++piece) {
      const int bit = position + 8 * piece;
      const auto part = static_cast<std::int64_t>((significand >> 8 * piece & 0xff) << bit % 16);
      digits_[bit / 16] += (value < 0 ? -part : part) * factor;
    }
  }

  bool is_negative() const {
    std::int64_t carry = 0;
    for (const std::int64_t digit : digits_) carry = (carry + digit) >> 16;
    return carry < 0;
  }

  // For a sum that is not negative.
  long double value() const {
    long double total = 0;
    std::int64_t carry = 0;
    for (int i = 0; i < static_cast<int>(digits_.size()); ++i) {
      carry += digits_[i];
      total += std::ldexp(static_cast<long double>(carry & 0xffff), 16 * i - 1168);
      carry >>= 16;
    }
    return total;
  }

 private:
  std::array<std::int64_t, 140> digits_{};
};

bool is_before_edge(long double x, int n, long double lower, long double upper, int k) {
  LongSum sum;
  sum.add(x, n);
  sum.add(lower, k - n);
  sum.add(upper, -k);
  return sum.is_negative();
}

}  // namespace

int bin_of(long double x, int n, long double lower, long double upper) {
  if (std::isnan(x)) return n + 1;
  if (x < lower) return -1;
  if (x >= upper) return n;
  auto bin = static_cast<int>((x - lower) / (upper - lower) * n);
  while (is_before_edge(x, n, lower, upper, bin)) --bin;
  while (!is_before_edge(x, n, lower, upper, bin + 1)) ++bin;
  return bin;
}

long double exact_total(const std::vector<double>& weights) {
  LongSum sum;
  LongSum negated;
  for (const double weight : weights) {
    sum.add(weight, 1);
    negated.add(weight, -1);
  }
  return sum.is_negative() ? -negated.value() : sum.value();
}

}  // namespace reference
