#pragma once
#include <cstdlib>
namespace lockstep::detail {
inline long tuning(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atol(text) : otherwise;
}
}  // namespace lockstep::detail
