// How the calls treat their instance, and what Kokkos Tools see of them.
#include <atomic>
#include <chrono>
#include <set>
#include <thread>

#include "core/every_call.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

struct Events {
  std::set<std::string> kernels;
  std::set<std::string> allocations;
  std::set<std::string> fences;
  std::set<std::uint32_t> instances;
  std::vector<std::string> regions;
  int open_regions = 0;
};

Events& events() {
  static Events seen;
  return seen;
}

bool starts_with(const std::string& text, const std::string& start) {
  return text.rfind(start, 0) == 0;
}

Events record(const Call& call) {
  namespace tools = Kokkos::Tools::Experimental;
  events() = {};
  const auto on_kernel = [](const char* label, std::uint32_t instance, std::uint64_t* /*id*/) {
    events().kernels.insert(label);
    events().instances.insert(instance);
  };
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_scan_callback(on_kernel);
  tools::set_begin_parallel_reduce_callback(on_kernel);
  tools::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle /*space*/, const char* label, const void* /*data*/,
         std::uint64_t /*bytes*/) { events().allocations.insert(label); });
  tools::set_begin_fence_callback(
      [](const char* label, std::uint32_t /*instance*/,
         std::uint64_t* /*id*/) {  // Kokkos fences around each kernel while a tool is listening.
        if (!starts_with(label, "Kokkos::Tools")) events().fences.insert(label);
      });
  tools::set_push_region_callback([](const char* name) {
    if (events().open_regions++ == 0) events().regions.emplace_back(name);
  });
  tools::set_pop_region_callback([] { --events().open_regions; });
  call();
  tools::set_callbacks({});
  return events();
}

LOCKSTEP_SUITE(Manners);

TYPED_TEST(Manners, EachCallIsOneRegionOfLabelledWorkOnTheCallersInstance) {
  const auto exec = TypeParam::exec();
  const auto check = [&](const std::string& name, const Call& call) {
    SCOPED_TRACE(name);
    const Events seen = record(call);
    EXPECT_EQ(seen.regions, std::vector{"lockstep::" + name});
    EXPECT_EQ(seen.open_regions, 0);
    EXPECT_FALSE(seen.kernels.empty() && seen.allocations.empty());
    for (const std::string& label : seen.kernels)
      EXPECT_TRUE(starts_with(label, "lockstep::")) << label;
    // Kokkos makes room for its own reductions.
    for (const std::string& label : seen.allocations)
      EXPECT_TRUE(starts_with(label, "lockstep::") || starts_with(label, "Kokkos::")) << label;
    for (const auto id : seen.instances)
      EXPECT_EQ(id, Kokkos::Tools::Experimental::device_id(exec));
  };
  EveryCall<TypeParam> calls(exec);
  calls.that_return_at_once(check);
  calls.that_block(check);
  exec.fence();
}

TYPED_TEST(Manners, CallsThatDoNotBlockDoNotFenceAndOnlyWeightsAllocate) {
  EveryCall<TypeParam> calls(TypeParam::exec());
  calls.that_return_at_once(just_call);
  calls.that_return_at_once([](const std::string& name, const Call& call) {
    const Events seen = record(call);
    EXPECT_EQ(seen.fences, std::set<std::string>{}) << name;
    EXPECT_EQ(seen.allocations.size(), starts_with(name, "weighted_histogram") ? 1U : 0U) << name;
  });
  TypeParam::exec().fence();
}

#if KOKKOS_VERSION >= 40300
TYPED_TEST(Manners, TwoThreadsWorkAtOnceOnTwoInstances) {
  const auto run = [](EveryCall<TypeParam>& calls) {
    for (int round = 0; round < 5; ++round) {
      calls.that_return_at_once(just_call);
      calls.that_block(just_call);
    }
  };
  EveryCall<TypeParam> alone(TypeParam::exec());
  run(alone);
  const auto instances = Kokkos::Experimental::partition_space(TypeParam::exec(), 1, 1);
  EveryCall<TypeParam> first(instances[0]);
  EveryCall<TypeParam> second(instances[1]);
  std::thread other([&] { run(second); });
  run(first);
  other.join();
  EXPECT_TRUE(are_same_bits(first.results(), alone.results()));
  EXPECT_TRUE(are_same_bits(second.results(), alone.results()));
}
#endif

#ifdef KOKKOS_ENABLE_CUDA
/// Holds up a stream until it is opened, or for five seconds.
struct Gate {
  std::atomic<bool> is_open{false};

  explicit Gate(cudaStream_t stream) {
    const auto wait = [](void* flag) {
      auto& opened = *static_cast<std::atomic<bool>*>(flag);
      for (int ms = 0; ms < 5000 && !opened; ++ms)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      opened = true;
    };
    EXPECT_EQ(cudaLaunchHostFunc(stream, wait, &is_open), cudaSuccess);
  }
};

template <class Backend>
void expect_work_to_pass_a_held_stream() {
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  {
    const Kokkos::Cuda instance(stream);
    EveryCall<Backend> held(instance);
    EveryCall<Backend> free(Backend::exec());
    const std::vector<double> untouched = held.results();
    // CUDA waits for all streams when it loads a kernel.
    EveryCall<Backend>(instance).that_return_at_once(just_call);
    Kokkos::fence();

    Gate gate(stream);
    held.that_return_at_once([&](const std::string& name, const Call& call) {
      call();
      EXPECT_FALSE(gate.is_open) << name << " has waited";
    });
    free.that_return_at_once(just_call);
    const std::vector<double> expected = free.results();
    EXPECT_TRUE(are_same_bits(held.results(), untouched));
    EXPECT_FALSE(gate.is_open.exchange(true));
    instance.fence();
    EXPECT_TRUE(are_same_bits(held.results(), expected));
  }
  cudaStreamDestroy(stream);
}

TYPED_TEST(Manners, AHeldStreamHoldsUpItsOwnCallsAndNoOthers) {
  if constexpr (std::is_same_v<typename TypeParam::Exec, Kokkos::Cuda>) {
    expect_work_to_pass_a_held_stream<TypeParam>();
  } else {
    GTEST_SKIP() << "only Cuda has streams";
  }
}
#endif

}  // namespace
}  // namespace test
