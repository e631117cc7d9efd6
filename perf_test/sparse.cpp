#include "harness/sparse_matrices.hpp"
#include "harness/sparse_system.hpp"

namespace bench {
namespace {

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
  std::vector<SparseInput> inputs = {
      {"3d7-12", 2, [] { return stencil(12, 3, false); }},
      {"2d5-100", 2, [] { return stencil(100, 2, false); }},
      {"3d7-64", 2, [] { return stencil(64, 3, false); }},
      {"3d27-24", 2, [] { return stencil(24, 3, true); }},
      {"3d27-64", 0, [] { return stencil(64, 3, true); }},
      {"elasticity-24", 0, [] { return stencil(24, 3, true, 3); }},
      {"mesh-36", 2, [] { return unstructured_mesh(36); }},
      {"power-law-30k", 0, [] { return power_law(30000); }},
      {"2d5-1024-large", 0, [] { return stencil(1024, 2, false); }},
      {"3d7-128-large", 0, [] { return stencil(128, 3, false); }},
      {"3d27-100-large", 0, [] { return stencil(100, 3, true); }},
      {"3d27-100-shuffled-large", 0, [] { return shuffled(stencil(100, 3, true)); }},
      {"elasticity-48-large", 0, [] { return stencil(48, 3, true, 3); }},
      {"mesh-100-large", 0, [] { return unstructured_mesh(100); }},
      {"power-law-1M-large", 0, [] { return power_law(1000000); }}};
  for (const std::string& path : files) inputs.emplace_back(path, 2, [path] { return read(path); });
  for (const SparseInput& recipe : inputs) {
    const auto input = std::make_shared<SparseInput>(recipe);
    add_ilu_benchmarks(input);
    add_solution_benchmarks(input);
    add_coloring_benchmarks(input);
    add_file_benchmarks(input);
  }
}

}  // namespace bench
