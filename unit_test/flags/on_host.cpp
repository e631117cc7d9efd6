// Compiled with the flags under test. It checks both one lane and whole vectors.
#include <lockstep/core/float_environment.hpp>

#include "flags/expected.hpp"

template <bool Vectors>
struct OnHost {
  template <class T>
  void operator()(int computation, const T* inputs, std::size_t count, T* results) const {
    constexpr int lanes = Vectors ? lockstep::detail::host_lanes<T> : 1;
    const auto load = [&](std::size_t i) {
      return lockstep::Simd<T, lanes>(lockstep::detail::Pack<T, lanes>::load(inputs + i));
    };
    const lockstep::detail::DefaultFloatEnvironment environment;
    for (std::size_t i = 0; i < count; i += lanes) {
      test::compute(computation, load(i), load(count + i), load(2 * count + i))
          .pack.store(results + i);
    }
  }
};

int main(int argc, char** argv) {
  return test::compare_with_file(argc, argv, OnHost<false>{}) |
         test::compare_with_file(argc, argv, OnHost<true>{});
}
