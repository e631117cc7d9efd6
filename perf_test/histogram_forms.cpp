// Where no library offers a form, its peer is the loop that one would write with Kokkos.
#include <numeric>

#include <lockstep/histogram.hpp>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

constexpr int bins = 777;
constexpr int joint_bins = 37;
constexpr float lower = -0.3F;
constexpr float upper = 5.9F;

enum class Form : std::uint8_t { edges, joint, weighted, masked, strided, in_kernel, range };

template <class Exec>
struct Samples {
  Index size;
  Array<float, Exec> x = tile<Exec>(uniform<float>(100003, 0, 5.8), 2 * size);
  Array<std::uint8_t, Exec> mask = tile<Exec>(uniform<std::uint8_t>(100003, 0.7, 2), size);
  Array<float, Exec> edges = upload<Exec>(uneven_edges());
  Array<unsigned, Exec> counts{"counts", joint_bins* joint_bins};
  Array<double, Exec> sums{"sums", bins};

  static std::vector<float> uneven_edges() {
    std::vector<float> result;
    for (int k = 0; k <= bins; ++k)
      result.push_back(lower + (upper - lower) * static_cast<float>(k * k) / (bins * bins));
    return result;
  }

  Array<float, Exec> first() const { return Array<float, Exec>(x.data(), size); }
  Array<float, Exec> second() const { return Array<float, Exec>(x.data() + size, size); }

  template <class T>
  static KOKKOS_FUNCTION void add(T& total, T amount) {
    if constexpr (on_one_core<Exec>) {
      total += amount;
    } else {
      Kokkos::atomic_add(&total, amount);
    }
  }

  /// Every sample lies in some bin.
  void check(Form form) const {
    const auto total = [](const auto& values) {
      return std::accumulate(values.begin(), values.end(), 0.0);
    };
    double found = total(download<Exec>(counts.data(), counts.size()));
    auto expected = static_cast<double>(size);
    if (form == Form::masked) expected = total(download<Exec>(mask.data(), size));
    if (form == Form::weighted) {
      found = total(download<Exec>(sums.data(), bins));
      expected = total(download<Exec>(second().data(), size));
    }
    require(std::fabs(found - expected) <= 1e-9 * expected, "wrong total");
  }
};

template <class Exec, Form F, bool Exact = false>
struct Loop {
  Samples<Exec> s;
  lockstep::EvenBins<float> even{bins, lower, upper};

  static KOKKOS_FUNCTION int bin(float x, int count) {
    return static_cast<int>((x - lower) * (static_cast<float>(count) / (upper - lower)));
  }

  KOKKOS_FUNCTION void operator()(Index i) const {
    const float x = s.x(F == Form::strided ? 2 * i : i);
    int k = Exact ? even.index(x) : bin(x, bins);
    if (x < lower || x >= upper || (F == Form::masked && s.mask(i) == 0)) return;
    if (F == Form::weighted) return s.add(s.sums(k), double{s.x(s.size + i)});
    if (F == Form::joint) k = bin(x, joint_bins) * joint_bins + bin(s.x(s.size + i), joint_bins);
    if (F == Form::edges) {
      k = 0;
      for (int left = bins; left > 1; left -= left / 2)
        k += s.edges(k + left / 2) <= x ? left / 2 : 0;
    }
    s.add(s.counts(k), 1U);
  }

  static Timed timed(const Samples<Exec>& s) {
    return {[loop = Loop{s}] {
      F == Form::weighted ? Kokkos::deep_copy(Exec(), loop.s.sums, 0)
                          : Kokkos::deep_copy(Exec(), loop.s.counts, 0);
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, loop.s.size), loop);
    }};
  }
};

template <class Exec>
struct RangeLoop {
  Array<float, Exec> x;

  KOKKOS_FUNCTION void operator()(Index i, Kokkos::MinMaxScalar<float>& range) const {
    range.min_val = x(i) < range.min_val ? x(i) : range.min_val;
    range.max_val = x(i) > range.max_val ? x(i) : range.max_val;
  }
};

template <class Exec>
Timed run_lockstep(Form form, const Samples<Exec>& s) {
  using namespace lockstep;
  const Exec exec;
  const EvenBins even(bins, lower, upper);
  const auto x = s.first();
  const auto y = s.second();
  const Array<unsigned, Exec> counts(s.counts.data(), bins);
  switch (form) {
    case Form::edges:
      return {[=, edges = EdgeBins(exec, s.uneven_edges())] { histogram(exec, x, edges, counts); }};
    case Form::joint:
      return {[=, axis = EvenBins(joint_bins, lower, upper),
               grid = Kokkos::View<unsigned**, Exec>(s.counts.data(), joint_bins, joint_bins)] {
        histogram2d(exec, x, y, axis, axis, grid);
      }};
    case Form::weighted: return {[=] { weighted_histogram(exec, x, y, even, s.sums); }};
    case Form::masked:
      return {[=] { histogram(exec, x, even, counts, HistogramOptions{}.mask(s.mask)); }};
    case Form::strided:
      return {[=, every_second = Kokkos::View<float*, Kokkos::LayoutStride, Exec>(
                      x.data(), Kokkos::LayoutStride(s.size, 2))] {
        histogram(exec, every_second, even, counts);
      }};
    default: return Loop<Exec, Form::in_kernel, true>::timed(s);
  }
}

template <class Exec>
Problem problem_of(const char* name, const std::vector<Index>& sizes, Index size, int bytes) {
  const auto items = static_cast<double>(size);
  return {problem_name<Exec>(name, "float", size_name(sizes, size)), items, items * bytes,
          on_gpu<Exec>};
}

template <class Exec, Form F>
void add_form(const char* name, int bytes) {
  const auto sizes = sizes_from<Exec>(301, 1100000, 11000000);
  for (const Index size : sizes) {
    const auto contend = [&](const char* contender,
                             const std::function<Timed(const Samples<Exec>&)>& make) {
      add(problem_of<Exec>(name, sizes, size, bytes), contender, [=] {
        const Samples<Exec> s{size};
        return Prepared{make(s), [=] { return s.check(F), ""; }};
      });
    };
    contend("lockstep", [](const auto& s) { return run_lockstep(F, s); });
    contend("Kokkos-loop", Loop<Exec, F>::timed);
    if constexpr (F == Form::edges && has_cub<Exec, float>) {
      contend("CUB", [](const auto& s) {
        return cub_histogram_by_edges({s.x.data(), s.size, 1, 1, bins, 0, 0, s.counts.data()},
                                      s.edges.data());
      });
    }
  }
}

template <class Exec>
void add_range() {
  using Range = Kokkos::MinMaxScalar<float>;
  const auto sizes = sizes_from<Exec>(301, 1100000, 11000000);
  for (const Index size : sizes) {
    const auto contend = [&](const char* contender,
                             void (*find)(const Array<float, Exec>&, Range&)) {
      add(problem_of<Exec>("form-bins_over_range", sizes, size, 4), contender, [=] {
        const auto x = tile<Exec>(uniform<float>(301, 1, 2), size);
        const auto range = std::make_shared<Range>();
        return Prepared{
            {[=] { find(x, *range); }}, [=] {
              const auto values = download<Exec>(x.data(), 301);
              const auto [least, most] = std::minmax_element(values.begin(), values.end());
              return require(range->min_val == *least && range->max_val == *most, "wrong range"),
                     "";
            }};
      });
    };
    contend("lockstep", [](const Array<float, Exec>& x, Range& range) {
      const auto found = lockstep::bins_over_range(Exec(), x, bins);
      range.min_val = found.edge(0);
      range.max_val = std::nextafter(found.edge(bins), 0.0F);
    });
    contend("Kokkos-loop", [](const Array<float, Exec>& x, Range& range) {
      Kokkos::parallel_reduce(Kokkos::RangePolicy<Exec>(0, x.size()), RangeLoop<Exec>{x},
                              Kokkos::MinMax<float, Kokkos::HostSpace>(range));
    });
  }
}

template <class Exec>
void add_forms() {
  add_form<Exec, Form::edges>("form-given-edges", 4);
  add_form<Exec, Form::joint>("form-histogram2d", 8);
  add_form<Exec, Form::weighted>("form-weighted_histogram", 8);
  add_form<Exec, Form::masked>("form-masked", 5);
  add_form<Exec, Form::strided>("form-strided", 8);
  add_form<Exec, Form::in_kernel>("form-index-in-kernel", 4);
  add_range<Exec>();
}

}  // namespace

void add_other_forms() {
#define ADD(unused, Exec) add_forms<Exec>();
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD, unused)
}

}  // namespace bench
