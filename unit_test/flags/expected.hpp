// The file of inputs and results: for float and then double, the count, three arrays of inputs, and
// one of results for each computation.
#pragma once

#include <cstdint>
#include <cstdio>
#include <iterator>
#include <vector>

#include "math/by_number.hpp"

namespace test {

/// The functions, and then the formula.
constexpr int computations = std::size(math_functions) + 1;

template <class X>
KOKKOS_FUNCTION X compute(int computation, X x, X y, X z) {
  return computation + 1 == computations ? Formula{0.1}(x, y)
                                         : call(static_cast<Math>(computation), x, y, z);
}

/// Calls run(computation, inputs, count, results), with a count that is a multiple of 16, and
/// returns how many results differ from the file's.
template <class T, class Run>
std::int64_t count_differences(std::FILE* file, const Run& run) {
  using lockstep::detail::bit_cast;
  using Word = lockstep::detail::Word<T>;
  std::size_t count = 0;
  if (std::fread(&count, sizeof count, 1, file) != 1) return 1;
  std::vector<T> inputs(3 * count);
  std::vector<T> expected(count);
  std::vector<T> results(count);
  if (std::fread(inputs.data(), sizeof(T), 3 * count, file) != 3 * count) return 1;
  std::int64_t differences = 0;
  for (int computation = 0; computation < computations; ++computation) {
    if (std::fread(expected.data(), sizeof(T), count, file) != count) return 1;
    run(computation, inputs.data(), count, results.data());
    for (std::size_t i = 0; i < count; ++i) {
      if (bit_cast<Word>(results[i]) == bit_cast<Word>(expected[i])) continue;
      if (lockstep::isnan(results[i]) && lockstep::isnan(expected[i])) continue;
      if (++differences > 10) continue;
      std::printf("%s(%a, %a) is %a, not %a\n",
                  computation + 1 == computations ? "formula" : math_functions[computation].name,
                  inputs[i], inputs[count + i], results[i], expected[i]);
    }
  }
  return differences;
}

/// The program's exit status, for the file that its argument names.
template <class Run>
int compare_with_file(int argc, char** argv, const Run& run) {
  std::FILE* file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
  if (file == nullptr) return 2;
  const std::int64_t in_float = count_differences<float>(file, run);
  const std::int64_t in_double = count_differences<double>(file, run);
  std::fclose(file);
  std::printf("%lld results differ.\n", static_cast<long long>(in_float + in_double));
  return in_float + in_double == 0 ? 0 : 1;
}

}  // namespace test
