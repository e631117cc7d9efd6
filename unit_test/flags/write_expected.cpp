#include "flags/expected.hpp"
#include "math/inputs.hpp"

namespace test {
namespace {

template <class T>
bool write(std::FILE* file) {
  using One = lockstep::Simd<T, 1>;
  Inputs<T> inputs = hard_and_random_inputs<T>(false);
  const std::vector<T> special = thresholds<T>();
  for (std::size_t i = 0; i < special.size() * 36; ++i)
    inputs.add(special[i / 36], special[i % 36]);
  while (inputs.size() % 16 != 0) inputs.add(1);
  const std::size_t count = inputs.size();
  const auto put = [&](const std::vector<T>& values) {
    return std::fwrite(values.data(), sizeof(T), count, file) == count;
  };
  bool good = std::fwrite(&count, sizeof count, 1, file) == 1 && put(inputs.x) && put(inputs.y) &&
              put(inputs.z);
  std::vector<T> results(count);
  for (int computation = 0; computation < computations; ++computation) {
    for (std::size_t i = 0; i < count; ++i)
      results[i] = compute<One>(computation, inputs.x[i], inputs.y[i], inputs.z[i]).pack[0];
    good = good && put(results);
  }
  return good;
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) {
  std::FILE* file = argc == 2 ? std::fopen(argv[1], "wb") : nullptr;
  return file != nullptr && test::write<float>(file) && test::write<double>(file) &&
                 std::fclose(file) == 0
             ? 0
             : 1;
}
