// What Kokkos Tools see of the library's calls.
#include <set>
#include <string>

#include <lockstep/lockstep.hpp>

#include "sparse/matrices.hpp"
#include "support/backends.hpp"

namespace test {
namespace {

struct Events {
  std::set<std::string> labels;
  std::set<std::uint32_t> instances;
  int regions = 0;
  int open_regions = 0;
};

Events& events() {
  static Events seen;
  return seen;
}

template <class Call>
Events record(Call call) {
  namespace tools = Kokkos::Tools::Experimental;
  events() = {};
  const auto on_kernel = [](const char* label, std::uint32_t instance, std::uint64_t* /*id*/) {
    events().labels.insert(label);
    events().instances.insert(instance);
  };
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_scan_callback(on_kernel);
  tools::set_push_region_callback(
      [](const char* /*name*/) { events().regions += events().open_regions++ == 0 ? 1 : 0; });
  tools::set_pop_region_callback([] { --events().open_regions; });
  call();
  tools::set_callbacks({});
  return events();
}

LOCKSTEP_SUITE(Manners);

TYPED_TEST(Manners, KernelsAreLabelledAndRunOnTheCallersInstance) {
  const auto exec = TypeParam::exec();
  const Buffer<double, TypeParam> x(36, 0.5);
  const Buffer<int, TypeParam> counts(4, 0);
  const Buffer<lockstep::Status, TypeParam> status(4, {});
  const auto batch = x.template strided<double***>(0, 4, 9, 3, 3, 3, 1);
  const OnDevice<TypeParam> a(grid(6, 6, 1));
  lockstep::Ilu ilu(exec, a.crs);

  const Events seen = record([&] {
    lockstep::exp(exec, x.view(), x.view());
    lockstep::invert(exec, batch, batch, status.view());
    lockstep::histogram(exec, x.view(), lockstep::EvenBins(4, 0, 1), counts.view());
    lockstep::color(exec, a.crs);
    ilu.refactor(exec, a.crs);
    ilu.apply(exec, x.view(), x.view());
  });
  exec.fence();
  EXPECT_EQ(seen.regions, 6);
  EXPECT_EQ(seen.open_regions, 0);
  EXPECT_GT(seen.labels.size(), 10U);
  for (const std::string& label : seen.labels) EXPECT_EQ(label.rfind("lockstep::", 0), 0U) << label;
  EXPECT_EQ(seen.instances, std::set{Kokkos::Tools::Experimental::device_id(exec)});
}

}  // namespace
}  // namespace test
