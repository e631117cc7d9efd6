// The library's functions on host data, in each of their forms.
#pragma once

#include <vector>

#include <lockstep/math.hpp>

#include "math/by_number.hpp"
#include "math/inputs.hpp"
#include "support/buffer.hpp"

namespace test {

template <class Exec, class View>
void call_on_views(Math function, const Exec& exec, const View& x, const View& y, const View& z,
                   const View& result) {
  switch (function) {
#define LOCKSTEP_TEST_VIEW_CASE(unused, name, Function, inputs) \
  case Math::name: return lockstep::name(exec, LOCKSTEP_TEST_INPUTS_##inputs(x, y, z), result);
    LOCKSTEP_FOR_EACH_MATH_FUNCTION(LOCKSTEP_TEST_VIEW_CASE, unused)
  }
}

template <class T>
std::vector<T> on_host(Math function, const Inputs<T>& inputs) {
  std::vector<T> results(inputs.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = call(function, inputs.x[i], inputs.y[i], inputs.z[i]);
  return results;
}

template <class T>
struct CallOnScalars {
  Math function;
  const T* x;
  const T* y;
  const T* z;
  T* results;
  KOKKOS_FUNCTION void operator()(int i) const { results[i] = call(function, x[i], y[i], z[i]); }
};

template <class T, class Backend>
struct InputsOn {
  Buffer<T, Backend> x;
  Buffer<T, Backend> y;
  Buffer<T, Backend> z;
  Buffer<T, Backend> results;

  explicit InputsOn(const Inputs<T>& inputs)
      : x(inputs.x), y(inputs.y), z(inputs.z), results(inputs.size(), -7) {}

  std::vector<T> over_views(Math function) const {
    call_on_views(function, Backend::exec(), x.view(), y.view(), z.view(), results.view());
    return results.download();
  }

  std::vector<T> in_a_users_kernel(Math function) const {
    Kokkos::parallel_for("test::scalars",
                         Kokkos::RangePolicy<typename Backend::Exec>(Backend::exec(), 0, x.size()),
                         CallOnScalars<T>{function, x.data(), y.data(), z.data(), results.data()});
    return results.download();
  }

  std::vector<T> formula() const {
    lockstep::transform(Backend::exec(), Formula{0.1}, x.view(), y.view(), results.view());
    return results.download();
  }
};

}  // namespace test
