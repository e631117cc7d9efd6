#include <memory>
#include <numeric>
#include <optional>

#include <lockstep/sparse.hpp>

#include "harness/sparse_inputs.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

using Input = std::shared_ptr<SparseInput>;

template <class Exec, class T, class Ordinal, class Offset>
struct System {
  using Crs = KokkosSparse::CrsMatrix<T, Ordinal, Kokkos::Device<Exec, typename Exec::memory_space>,
                                      void, Offset>;
  Crs a;
  Array<T, Exec> b;
  Array<T, Exec> x;

  explicit System(SparseInput& input) {
    std::vector<Offset> row_map{0};
    std::vector<Ordinal> entries;
    std::vector<T> values;
    for (const auto& row : input.matrix().rows) {
      for (const auto& [column, value] : row) {
        entries.push_back(column);
        values.push_back(static_cast<T>(value));
      }
      row_map.push_back(static_cast<Offset>(entries.size()));
    }
    const Ordinal size = input.matrix().columns;
    a = Crs("A", size, size, row_map.back(), upload<Exec>(values), upload<Exec>(row_map),
            upload<Exec>(entries));
    const std::vector<double> right_side = input.right_side();
    b = upload<Exec>(std::vector<T>(right_side.begin(), right_side.end()));
    x = upload<Exec>(std::vector<T>(size));
  }

  SparseSystem<T, Ordinal, Offset> pointers() const {
    return {a.numRows(),
            static_cast<Index>(a.nnz()),
            a.graph.row_map.data(),
            a.graph.entries.data(),
            a.values.data(),
            b.data(),
            x.data()};
  }

  IluPhases ilu() const {
    const auto ilu = std::make_shared<std::optional<lockstep::Ilu<Exec, Crs>>>();
    return {[ilu, *this] { ilu->emplace(Exec(), a, 0); },
            [ilu, *this] { (*ilu)->refactor(Exec(), a); },
            [ilu, *this] { (*ilu)->apply(Exec(), b, x); }};
  }

  ColoringRun color(bool columns) const {
    const auto coloring = std::make_shared<lockstep::Coloring<typename Crs::device_type>>();
    return {[coloring, columns, *this] {
              *coloring = columns ? lockstep::color_columns(Exec(), a) : lockstep::color(Exec(), a);
            },
            [coloring] { return coloring->colors().data(); }};
  }

  // Seeds and reconstructs from a product whose entries are their own color.
  Prepared recover() const {
    const auto coloring = lockstep::color_columns(Exec(), a);
    std::vector<T> numbers(coloring.count());
    std::iota(numbers.begin(), numbers.end(), T{0});
    const Index size = a.numRows() * static_cast<Index>(numbers.size());
    const std::vector<Array<T, Exec>> data = {tile<Exec>(numbers, size), tile<Exec>(numbers, size)};
    return {{[coloring, data, *this] {
              using Block = Kokkos::View<T**, Kokkos::LayoutRight, Exec>;
              lockstep::seed_matrix(Exec(), coloring,
                                    Block(data[0].data(), a.numCols(), coloring.count()));
              lockstep::reconstruct(Exec(), coloring,
                                    Block(data[1].data(), a.numRows(), coloring.count()), a);
            }},
            [coloring, *this] {
              const auto colors = download<Exec>(coloring.colors().data(), a.numCols());
              const auto entries = download<Exec>(a.graph.entries.data(), a.nnz());
              require(std::equal(entries.begin(), entries.end(),
                                 download<Exec>(a.values.data(), a.nnz()).begin(),
                                 [&](Ordinal column, T value) {
                                   return value == static_cast<T>(colors[column]);
                                 }),
                      "wrong values");
              return "";
            }};
  }
};

template <class Exec, class T, class Ordinal, class Offset>
void add_ilu(const std::string& types, const Input& input) {
  using S = System<Exec, T, Ordinal, Offset>;
  const std::pair<const char*, Call IluPhases::*> phases[] = {
      {"ilu-set-up", &IluPhases::set_up},
      {"ilu-refactor", &IluPhases::refactor},
      {"ilu-apply", &IluPhases::apply}};
  for (const auto& phase : phases) {
    const auto contend = [&](const char* name, IluPhases (*make)(const S&)) {
      add({problem_name<Exec>(phase.first, types, input->name()), 1, 0, on_gpu<Exec>}, name, [=] {
        const S system(*input);
        const IluPhases ilu = make(system);
        ilu.set_up();
        return Prepared{{ilu.*phase.second}, [=] {
                          ilu.apply();
                          input->check_solution(download<Exec>(system.x.data(), system.x.size()));
                          return "";
                        }};
      });
    };
    contend("lockstep", [](const S& system) { return system.ilu(); });
    if constexpr (has_cusparse<Exec, Ordinal, Offset>) {
      contend("cuSPARSE", [](const S& system) { return cusparse_ilu(system.pointers()); });
    }
    if constexpr (has_kokkos_sparse<T, Ordinal, Offset>) {
      // Its work array has (widest level) x n entries, which fails on larger grids.
      if (input->name().find("large") != std::string::npos) continue;
      contend("KokkosKernels",
              [](const S& system) { return kokkos_sparse_ilu<Exec>(system.pointers()); });
    }
  }
}

template <class Exec, class T, class Ordinal, class Offset>
void add_coloring(const std::string& types, const Input& input) {
  using S = System<Exec, T, Ordinal, Offset>;
  for (const bool columns : {false, true}) {
    const auto contend = [&](const char* name, ColoringRun (*make)(const S&, bool)) {
      add({problem_name<Exec>(columns ? "color-columns" : "color", types, input->name()), 1, 0,
           on_gpu<Exec>},
          name, [=] {
            const S system(*input);
            const ColoringRun coloring = make(system, columns);
            return Prepared{{coloring.run}, [=] {
                              return input->check_colors(
                                  download<Exec>(coloring.colors(), system.x.size()), columns);
                            }};
          });
    };
    contend("lockstep", [](const S& system, bool of_columns) { return system.color(of_columns); });
    if constexpr (has_cusparse<Exec, Ordinal, Offset>) {
      if (!columns)
        contend("cuSPARSE",
                [](const S& system, bool) { return cusparse_color(system.pointers()); });
    }
    if constexpr (has_kokkos_sparse<T, Ordinal, Offset>) {
      contend("KokkosKernels", [](const S& system, bool of_columns) {
        return kokkos_sparse_color<Exec>(system.pointers(), of_columns);
      });
    }
  }
  add({problem_name<Exec>("seed-and-reconstruct", types, input->name()), 1, 0, on_gpu<Exec>},
      "lockstep", [=] { return S(*input).recover(); });
}

reference::Sparse read(const std::string& path) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const auto a = lockstep::read_matrix_market<System<Host, double, int, int>::Crs>(Host(), path);
  require(a.numRows() == a.numCols() && a.numRows() > 0, path + " is empty or not square");
  reference::Sparse result{a.numCols(), {}};
  for (int i = 0; i < a.numRows(); ++i) {
    auto& row = result.rows.emplace_back();
    for (int p = a.graph.row_map(i); p < a.graph.row_map(i + 1); ++p)
      row.emplace_back(a.graph.entries(p), a.values(p));
  }
  return result;
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& files) {
  std::vector<Input> inputs = {
      std::make_shared<SparseInput>("2d5-100", [] { return stencil(100, 2, false); }),
      std::make_shared<SparseInput>("3d7-64", [] { return stencil(64, 3, false); }),
      std::make_shared<SparseInput>("3d27-64", [] { return stencil(64, 3, true); }),
      std::make_shared<SparseInput>("2d5-1024-large", [] { return stencil(1024, 2, false); }),
      std::make_shared<SparseInput>("3d7-128-large", [] { return stencil(128, 3, false); })};
  for (const std::string& path : files)
    inputs.push_back(std::make_shared<SparseInput>(path, [path] { return read(path); }));
  for (const Input& input : inputs) {
#define ADD(Exec, T, Ordinal, Offset)                                    \
  add_ilu<Exec, T, Ordinal, Offset>(#T "," #Ordinal "," #Offset, input); \
  add_coloring<Exec, T, Ordinal, Offset>(#T "," #Ordinal "," #Offset, input);
#define ADD_FOR_TYPE(Exec, T) LOCKSTEP_FOR_EACH_INDEX_PAIR(ADD, Exec, T)
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD_FOR_TYPE, Exec)
    LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
  }
}

}  // namespace bench
