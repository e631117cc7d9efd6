// Coloring beside cuSPARSE, Kokkos Kernels and ColPack, which all assume a symmetric pattern.
#include <numeric>

#include "harness/sparse_system.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

template <class Exec, class S>
ColoringRun color(const S& s, Colored what, lockstep::ColorOptions options) {
  const auto coloring = std::make_shared<lockstep::Coloring<typename S::Crs::device_type>>();
  return {[=] {
            *coloring = what == Colored::distance1 ? lockstep::color(Exec(), s.a, options)
                        : what == Colored::distance2
                            ? lockstep::color_distance2(Exec(), s.a, options)
                            : lockstep::color_columns(Exec(), s.a, options);
          },
          [=] { return coloring->colors().data(); }};
}

// Seeds and reconstructs from a product whose entries are their own color.
template <class Exec, class T, class S>
Prepared recover(const S& s) {
  const auto coloring = lockstep::color_columns(Exec(), s.a);
  // In a power-law graph all colors at once would not fit.
  const int count = std::min(coloring.count(), 128);
  std::vector<T> numbers(count);
  std::iota(numbers.begin(), numbers.end(), T{0});
  const Index size = s.a.numRows();
  const Array<T, Exec> v = tile<Exec>(numbers, size * count);
  const Array<T, Exec> w = tile<Exec>(numbers, size * count);
  const Array<T, Exec> values = tile<Exec>(std::vector<T>(4096, count), s.a.nnz());
  return {{[=] {
            using Block = Kokkos::View<T**, Kokkos::LayoutRight, Exec>;
            lockstep::seed_matrix(Exec(), coloring, Block(v.data(), size, count), {0, count});
            lockstep::reconstruct(Exec(), coloring, Block(w.data(), size, count), s.a, values,
                                  {0, count});
          }},
          [=] {
            const auto colors = download<Exec>(coloring.colors().data(), size);
            const auto entries = download<Exec>(s.a.graph.entries.data(), s.a.nnz());
            const auto found = download<Exec>(values.data(), s.a.nnz());
            for (std::size_t p = 0; p < found.size(); ++p) {
              if (found[p] != static_cast<T>(std::min(colors[entries[p]], count)))
                require(false, "wrong values");
            }
            return "";
          }};
}

template <class Exec, class T, class Ordinal, class Offset>
void add_coloring(const std::string& types, const Input& input) {
  using S = System<Exec, T, Ordinal, Offset>;
  const auto problem = [&](const std::string& operation) {
    return Problem{problem_name<Exec>(operation, types, input->name()), 1, 0, on_gpu<Exec>};
  };
  for (const auto& named :
       {std::pair(Colored::distance1, "color"), std::pair(Colored::distance2, "color-distance2"),
        std::pair(Colored::columns, "color-columns")}) {
    const Colored what = named.first;
    const auto contend = [&](const std::string& operation, const char* name,
                             const std::function<ColoringRun(const S&)>& make) {
      add(problem(operation), name, [=] {
        const S system = S::of(input);
        const ColoringRun coloring = make(system);
        return Prepared{{coloring.run, coloring.reset}, [=] {
                          return input->check_colors(
                              download<Exec>(coloring.colors(), system.x.size()),
                              what != Colored::distance1);
                        }};
      });
    };
    const auto with = [what](lockstep::ColorOptions options) {
      return [=](const S& s) { return color<Exec>(s, what, options); };
    };
    contend(named.second, "lockstep", with({{}, true}));
    contend(named.second, "any-pattern", with({}));
    if constexpr (has_cusparse<Exec, Ordinal, Offset>) {
      if (what == Colored::distance1)
        contend(named.second, "cuSPARSE", [](const S& s) { return cusparse_color(s.pointers()); });
    }
    if constexpr (has_kokkos_sparse<T, Ordinal, Offset>) {
      // Its time grows with the colors, of which that graph has thousands.
      if (what == Colored::distance1 || input->name() != "power-law-1M-large")
        contend(named.second, "KokkosKernels",
                [=](const S& s) { return kokkos_sparse_color<Exec>(s.pointers(), what, false); });
      if (what == Colored::distance1 && on_gpu<Exec>)
        contend(named.second, "VBBIT",
                [=](const S& s) { return kokkos_sparse_color<Exec>(s.pointers(), what, true); });
    }
    if constexpr (has_colpack<Exec, T, Ordinal, Offset>) {
      if (what == Colored::columns)
        contend(named.second, "ColPack",
                [](const S& s) { return colpack_color_columns(s.pointers()); });
    }
    const std::string orders = std::string("orders-") + named.second;
    contend(orders, "lockstep", with({{}, true}));
    contend(orders, "recolored", with({{}, true, 1}));
    contend(orders, "natural", with({lockstep::VertexOrder::natural, true}));
    contend(orders, "largest-first", with({lockstep::VertexOrder::largest_first, true}));
    contend(orders, "smallest-last", with({lockstep::VertexOrder::smallest_last, true}));
  }
  add(problem("seed-and-reconstruct"), "lockstep", [=] { return recover<Exec, T>(S::of(input)); });
}

}  // namespace

void add_coloring_benchmarks(const Input& input) {
  LOCKSTEP_BENCH_ADD_FOR_EACH_MATRIX_TYPE(add_coloring)
}

}  // namespace bench
