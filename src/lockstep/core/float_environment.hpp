#pragma once

#include <lockstep/core/platform.hpp>

#ifdef LOCKSTEP_X86
#include <xmmintrin.h>
#elif !defined(LOCKSTEP_DEVICE_PASS)
#include <cfenv>
#endif

namespace lockstep::detail {

/// While it lives, this thread rounds to nearest, keeps subnormals and does not trap. Linking with
/// -ffast-math, for one, turns on flush-to-zero for the whole process.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

#if defined(LOCKSTEP_X86)
  DefaultFloatEnvironment() : saved_(_mm_getcsr()) {
    if (differs()) _mm_setcsr(default_control);
    asm volatile("" ::: "memory");
  }
  ~DefaultFloatEnvironment() {
    asm volatile("" ::: "memory");
    if (differs()) _mm_setcsr(saved_);
  }

 private:
  static constexpr unsigned default_control = 0x1f80;
  static constexpr unsigned sticky_flags = 0x3f;
  bool differs() const { return (saved_ & ~sticky_flags) != default_control; }
  unsigned saved_;
#elif !defined(LOCKSTEP_DEVICE_PASS)
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_;
#else
  DefaultFloatEnvironment() {}
  ~DefaultFloatEnvironment() {}
#endif
};

}  // namespace lockstep::detail
