// Seeded test data that is the same with every standard library.
#pragma once

#include <cstdint>
#include <cstring>
#include <random>

namespace test {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
  }

  /// From low to high, both included.
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  /// Any bit pattern.
  template <class T>
  T bits() {
    const std::uint64_t pattern = engine_();
    T value;
    std::memcpy(&value, &pattern, sizeof value);
    return value;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace test
