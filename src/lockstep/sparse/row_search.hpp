#pragma once

#include <lockstep/core/launch.hpp>

namespace lockstep::detail {

struct Span {
  Index begin;
  Index end;
};

/// The first position in [begin, end) whose entry is `value` or more. The entries ascend.
template <class Integer>
LOCKSTEP_INLINE Index first_not_below(const Integer* entries, Index begin, Index end, Index value) {
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if (static_cast<Index>(entries[middle]) < value) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

}  // namespace lockstep::detail
