// Comparisons that the tests share.
#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Complex.hpp>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace test {

/// Any NaN equals any NaN, and zeros of different sign differ.
template <class T>
bool same_bits(T a, T b) {
  return (std::isnan(a) && std::isnan(b)) || (a == b && std::signbit(a) == std::signbit(b));
}

template <class T>
bool same_bits(Kokkos::complex<T> a, Kokkos::complex<T> b) {
  return same_bits(a.real(), b.real()) && same_bits(a.imag(), b.imag());
}

template <class T>
testing::AssertionResult are_same_bits(const std::vector<T>& actual,
                                       const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " elements, not " << expected.size();
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (same_bits(actual[i], expected[i])) continue;
    return testing::AssertionFailure()
           << "element " << i << " is " << actual[i] << ", not " << expected[i];
  }
  return testing::AssertionSuccess();
}

/// Whether `call` throws an Error whose message holds `text`.
template <class Error = std::invalid_argument, class Call>
testing::AssertionResult throws(const std::string& text, Call call) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string(error.what()).find(text) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

/// The folder of public test data, or "" if there is none.
inline std::string public_data() {
  const char* folder = std::getenv("LOCKSTEP_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

#define LOCKSTEP_SKIP_WITHOUT_PUBLIC_DATA() \
  if (public_data().empty()) GTEST_SKIP() << "LOCKSTEP_TEST_DATA is not set"

}  // namespace test
