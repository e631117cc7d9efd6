#include <gtest/gtest.h>

#include <set>

#include <lockstep/core/overlap.hpp>

#include "support/random.hpp"

namespace test {
namespace {

using lockstep::detail::Footprint;

Footprint random_footprint(Random& random) {
  const std::int64_t element = std::int64_t{1} << random.integer(0, 3);
  Footprint view{static_cast<std::uintptr_t>(element * random.integer(1, 20)),
                 element,
                 element,
                 random.integer(0, 3),
                 {},
                 {}};
  for (int d = 0; d < view.rank; ++d) {
    view.extents[d] = random.integer(1, 4);
    view.stride_bytes[d] = element * random.integer(0, 12);
    view.span_bytes += (view.extents[d] - 1) * view.stride_bytes[d];
  }
  return view;
}

std::set<std::uintptr_t> bytes_of(const Footprint& view) {
  std::set<std::uintptr_t> bytes;
  for (int byte = 0; byte < view.element_bytes; ++byte) bytes.insert(view.address + byte);
  for (int d = 0; d < view.rank; ++d) {
    for (const std::uintptr_t byte : std::set(bytes)) {
      for (int i = 1; i < view.extents[d]; ++i) bytes.insert(byte + i * view.stride_bytes[d]);
    }
  }
  return bytes;
}

TEST(Overlap, AgreesWithListingEveryByte) {
  Random random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    const Footprint a = random_footprint(random);
    const Footprint b = random_footprint(random);
    auto shared = bytes_of(b);
    bytes_of(a).merge(shared);  // Leaves behind what both have.
    ASSERT_EQ(lockstep::detail::overlap(a, b), !shared.empty()) << "trial " << trial;
  }
}

TEST(Overlap, TellsInterleavedHalvesOfAHugeBatchApart) {
  const std::int64_t count = 1000000000;
  const Footprint even{4096, 8, 400 * (count - 1) + 200, 3, {count, 5, 5}, {400, 40, 8}};
  Footprint other = even;
  other.address += 200;
  EXPECT_FALSE(lockstep::detail::overlap(even, other));
  other.address += 8;
  EXPECT_TRUE(lockstep::detail::overlap(even, other));
}

}  // namespace
}  // namespace test
