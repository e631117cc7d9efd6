// One typed suite a backend, and loops over the library's type lists.
#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <string>
#include <type_traits>

#include <lockstep/core/type_lists.hpp>

namespace test {

/// On Cuda a stream that the default one does not wait for, so that work on the wrong one shows.
template <class Exec>
Exec instance() {
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    static cudaStream_t stream = nullptr;
    static Exec* exec = nullptr;
    if (exec == nullptr) {
      EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
      exec = new Exec(stream);
      Kokkos::push_finalize_hook([] { delete exec; });
    }
    return *exec;
  } else
#endif
  {
    return Exec();
  }
}

#define LOCKSTEP_TEST_BACKEND(unused, label, ExecutionSpace, MemorySpace) \
  struct label {                                                          \
    using Exec = ExecutionSpace;                                          \
    using Device = Kokkos::Device<ExecutionSpace, MemorySpace>;           \
    static constexpr const char* name = #label;                           \
    static Exec exec() { return instance<Exec>(); }                       \
  };
LOCKSTEP_FOR_EACH_DEVICE(LOCKSTEP_TEST_BACKEND, unused)

template <class Unused, class... Backend>
using TypesAfterFirst = testing::Types<Backend...>;
#define LOCKSTEP_TEST_NAME(unused, label, ...) , label
using Backends = TypesAfterFirst<void LOCKSTEP_FOR_EACH_DEVICE(LOCKSTEP_TEST_NAME, unused)>;

struct BackendName {
  template <class Backend>
  static std::string GetName(int /*index*/) {  // NOLINT(readability-identifier-naming)
    return Backend::name;
  }
};

template <class Backend>
bool is_managed() {
  return std::string(Backend::name) == "cuda_uvm";
}

template <class Backend>
class OnBackend : public testing::Test {
 protected:
  void SetUp() override {
#ifdef KOKKOS_ENABLE_CUDA
    if (!is_managed<Backend>()) return;
    std::size_t free = 0;
    std::size_t total = 0;
    ASSERT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    ASSERT_GT(free, std::size_t{1} << 30) << "oversubscribed managed memory can hang the GPU";
#endif
  }
};

#define LOCKSTEP_SUITE(Suite)                 \
  template <class Backend>                    \
  class Suite : public OnBackend<Backend> {}; \
  TYPED_TEST_SUITE(Suite, Backends, BackendName)

#define LOCKSTEP_TEST_CALL(f, ...) \
  {                                \
    SCOPED_TRACE(#__VA_ARGS__);    \
    f(Types<__VA_ARGS__>{});       \
  }

template <class First, class Second = void>
struct Types {
  using type = First;
  using second_type = Second;
};

/// Each calls f(Types<...>{}) for the entries of one list.
template <class F>
void for_each_real(F f) {
  LOCKSTEP_FOR_EACH_REAL(LOCKSTEP_TEST_CALL, f)
}

template <class F>
void for_each_scalar(F f) {
  LOCKSTEP_FOR_EACH_SCALAR(LOCKSTEP_TEST_CALL, f)
}

template <class F>
void for_each_sample(F f) {
  LOCKSTEP_FOR_EACH_SAMPLE(LOCKSTEP_TEST_CALL, f)
}

template <class F>
void for_each_index_pair(F f) {
  LOCKSTEP_FOR_EACH_INDEX_PAIR(LOCKSTEP_TEST_CALL, f)
}

/// Calls f(Types<Real>{}, Types<Ordinal, Offset>{}) for every combination.
template <class F>
void for_each_matrix_type(F f) {
  for_each_real([&](auto real) { for_each_index_pair([&](auto indices) { f(real, indices); }); });
}

}  // namespace test
