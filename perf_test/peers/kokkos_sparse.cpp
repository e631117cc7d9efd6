// Kokkos Kernels' spiluk, sptrsv and coloring.
#include <Kokkos_Core.hpp>
// Kokkos Kernels' headers need Kokkos' first.
#include <KokkosGraph_Distance1Color.hpp>
#include <KokkosGraph_Distance2Color.hpp>
#include <KokkosKernels_Handle.hpp>
#include <KokkosSparse_spiluk.hpp>
#include <KokkosSparse_sptrsv.hpp>
#include <memory>

#include <lockstep/core/type_lists.hpp>

#include "peers/declarations.hpp"

namespace bench {
namespace {

#if KOKKOS_VERSION >= 40600
namespace solvers = KokkosSparse;
#else
namespace solvers = KokkosSparse::Experimental;
#endif

using System = SparseSystem<double, int, int>;

template <class Exec>
using Handle = KokkosKernels::Experimental::KokkosKernelsHandle<
    int, int, double, Exec, typename Exec::memory_space, typename Exec::memory_space>;

template <class T, class Exec>
using Array = Kokkos::View<T*, Kokkos::Device<Exec, typename Exec::memory_space>>;

template <class Exec>
struct Factor {
  Array<int, Exec> row_map;
  Array<int, Exec> entries;
  Array<double, Exec> values;
  Handle<Exec> solver;

  Factor(Index rows, Index capacity) : row_map("row map", rows + 1), entries("entries", capacity) {}

  void trim(std::size_t size) {
    entries = Kokkos::subview(entries, std::pair<std::size_t, std::size_t>(0, size));
    values = Array<double, Exec>("values", size);
  }

  void analyze(Index rows, bool is_lower) {
    using Algorithm = KokkosSparse::Experimental::SPTRSVAlgorithm;
    solver.create_sptrsv_handle(Algorithm::SEQLVLSCHD_RP, rows, is_lower);
    solvers::sptrsv_symbolic(&solver, row_map, entries);
  }
};

template <class Exec>
class Ilu {
 public:
  Ilu(System p, int level, Index factor_entries)
      : level_(level),
        row_map_(p.row_map, p.rows + 1),
        entries_(p.entries, p.nonzeros),
        values_(p.values, p.nonzeros),
        b_(p.b, p.rows),
        halfway_("halfway", p.rows),
        x_(p.x, p.rows),
        lower_(p.rows, factor_entries + p.rows),
        upper_(p.rows, factor_entries + p.rows) {
    handle_.create_spiluk_handle(KokkosSparse::Experimental::SPILUKAlgorithm::SEQLVLSCHD_TP1,
                                 p.rows, lower_.entries.size(), upper_.entries.size());
    solvers::spiluk_symbolic(&handle_, level_, row_map_, entries_, lower_.row_map, lower_.entries,
                             upper_.row_map, upper_.entries);
    lower_.trim(handle_.get_spiluk_handle()->get_nnzL());
    upper_.trim(handle_.get_spiluk_handle()->get_nnzU());
    factor();
    lower_.analyze(p.rows, true);
    upper_.analyze(p.rows, false);
  }

  void factor() {
    solvers::spiluk_numeric(&handle_, level_, row_map_, entries_, values_, lower_.row_map,
                            lower_.entries, lower_.values, upper_.row_map, upper_.entries,
                            upper_.values);
  }

  void apply() {
#if KOKKOS_VERSION >= 40000
    // Its solve starts from what x holds.
    Kokkos::deep_copy(Exec(), halfway_, 0.0);
    Kokkos::deep_copy(Exec(), x_, 0.0);
#endif
    solvers::sptrsv_solve(&lower_.solver, lower_.row_map, lower_.entries, lower_.values, b_,
                          halfway_);
    solvers::sptrsv_solve(&upper_.solver, upper_.row_map, upper_.entries, upper_.values, halfway_,
                          x_);
  }

 private:
  int level_;
  Array<const int, Exec> row_map_;
  Array<const int, Exec> entries_;
  Array<const double, Exec> values_;
  Array<const double, Exec> b_;
  Array<double, Exec> halfway_;
  Array<double, Exec> x_;
  Factor<Exec> lower_;
  Factor<Exec> upper_;
  Handle<Exec> handle_;
};

}  // namespace

template <class Exec>
IluPhases kokkos_sparse_ilu(System problem, int level, Index factor_entries) {
  const auto ilu = std::make_shared<std::unique_ptr<Ilu<Exec>>>();
  return {[=] { *ilu = std::make_unique<Ilu<Exec>>(problem, level, factor_entries); },
          [=] { (*ilu)->factor(); }, [=] { (*ilu)->apply(); }};
}

// With a symmetric pattern, coloring columns is coloring rows, which needs no transpose.
template <class Exec>
ColoringRun kokkos_sparse_color(System p, Colored what, bool by_vbbit) {
  const auto colors = std::make_shared<Array<int, Exec>>();
  const Array<const int, Exec> row_map(p.row_map, p.rows + 1);
  const Array<const int, Exec> entries(p.entries, p.nonzeros);
  const auto rows = static_cast<int>(p.rows);
  return {[=] {
            Handle<Exec> handle;
            namespace graph = KokkosGraph::Experimental;
            if (what == Colored::distance1) {
              handle.create_graph_coloring_handle(by_vbbit ? KokkosGraph::COLORING_VBBIT
                                                           : KokkosGraph::COLORING_DEFAULT);
              graph::graph_color(&handle, rows, rows, row_map, entries);
              *colors = handle.get_graph_coloring_handle()->get_vertex_colors();
              return;
            }
            handle.create_distance2_graph_coloring_handle();
            if (what == Colored::distance2) {
              graph::graph_color_distance2(&handle, rows, row_map, entries);
            } else {
              graph::bipartite_color_rows(&handle, rows, rows, row_map, entries, true);
            }
            *colors = handle.get_distance2_graph_coloring_handle()->get_vertex_colors();
          },
          [=] { return colors->data(); }};
}

#define INSTANCES(unused, Exec)                                   \
  template IluPhases kokkos_sparse_ilu<Exec>(System, int, Index); \
  template ColoringRun kokkos_sparse_color<Exec>(System, Colored, bool);
LOCKSTEP_FOR_EACH_EXECUTION_SPACE(INSTANCES, unused)

}  // namespace bench
