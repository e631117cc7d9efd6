// The public matrices, against the figures that come with them.
#include <fstream>
#include <sstream>

#include "sparse/coloring_expectations.hpp"
#include "sparse/ilu_expectations.hpp"

namespace test {
namespace {

using Record = std::map<std::string, std::string>;

std::vector<Record> read_table(const std::string& path) {
  std::ifstream file(path);
  std::vector<Record> records;
  std::string header;
  std::getline(file, header);
  for (std::string line; std::getline(file, line);) {
    std::istringstream names(header);
    std::istringstream cells(line);
    Record& record = records.emplace_back();
    for (std::string name; std::getline(names, name, '\t');)
      std::getline(cells, record[name], '\t');
  }
  return records;
}

/// The structure of any matrix, with random real values.
template <class Backend, class Matrix>
Sparse with_random_values(const Matrix& a) {
  const auto row_map = download<Backend>(a.graph.row_map);
  const auto entries = download<Backend>(a.graph.entries);
  Random random(13);
  Sparse result{a.numCols(), {}};
  for (int i = 0; i < a.numRows(); ++i) {
    auto& row = result.rows.emplace_back();
    for (int p = row_map[i]; p < row_map[i + 1]; ++p)
      row.emplace_back(entries[p], random.uniform(-1, 1));
  }
  return result;
}

template <class Backend>
void check_factors(const Sparse& a, const Record& record) {
  const std::string& pivot = record.at("ilu0_first_zero_pivot");
  if (pivot == "none") {
    for (const int level : {0, 1}) {
      // Managed memory must stay small, and the reference is slow.
      if (std::stol(record.at("nnz_ilu" + std::to_string(level))) > 200000) continue;
      expect_ilu_matches_reference<Backend>(a, level);
      expect_product_matches_on_pattern<Backend>(a, level);
    }
  } else if (pivot != "-") {
    EXPECT_EQ(std::to_string(zero_pivot_row<Backend>(a)), pivot);
  }
}

/// Sizes depend on the pattern alone, so the values are ones that can be factored.
template <class Backend, class Matrix>
void check_factor_sizes(Matrix a, const Record& record) {
  const auto exec = Backend::exec();
  const Buffer<typename Matrix::value_type, Backend> zeros(a.nnz(), 0.0);
  a.values = zeros.view();
  lockstep::IluOptions options;
  options.shift = 1;
  for (const int level : {0, 1, 2}) {
    const std::string& expected = record.at("nnz_ilu" + std::to_string(level));
    if (expected == "-" || expected[0] == '>') continue;
    const lockstep::Ilu ilu(exec, a, level, options);
    EXPECT_EQ(std::to_string(ilu.lower(exec).nnz() + ilu.upper(exec).nnz()), expected);
  }
}

LOCKSTEP_SUITE(PublicMatrices);

TYPED_TEST(PublicMatrices, MatchTheirReferenceFigures) {
  LOCKSTEP_SKIP_WITHOUT_PUBLIC_DATA();
  const auto exec = TypeParam::exec();
  const std::string folder = public_data() + "/matrices/";
  std::map<std::string, std::string> fields;
  for (const Record& record : read_table(folder + "INDEX.tsv"))
    fields[record.at("file")] = record.at("field");
  const std::vector<Record> records = read_table(folder + "REFERENCE.tsv");
  ASSERT_FALSE(records.empty());
  for (const Record& record : records) {
    const std::string& name = record.at("file");
    SCOPED_TRACE(name);
    const auto any =
        lockstep::read_matrix_market<Crs<TypeParam, Kokkos::complex<double>>>(exec, folder + name);
    EXPECT_EQ(std::to_string(any.nnz()), record.at("nnz_expanded"));
    const lockstep::ColorOptions natural{lockstep::VertexOrder::natural};
    EXPECT_EQ(std::to_string(lockstep::color_columns(exec, any, natural).count()),
              record.at("column_colors_natural"));
    if (record.at("d1_colors_natural") != "-") {
      EXPECT_EQ(std::to_string(lockstep::color(exec, any, natural).count()),
                record.at("d1_colors_natural"));
    }
    const Sparse structure = with_random_values<TypeParam>(any);
    expect_colors_match_reference<TypeParam>(structure);
    expect_exact_recovery<TypeParam>(structure, lockstep::ColoringKind::columns);
    check_factor_sizes<TypeParam>(any, record);
    if (fields.at(name) == "complex") continue;
    check_factors<TypeParam>(download_matrix<TypeParam>(
                                 lockstep::read_matrix_market<Crs<TypeParam>>(exec, folder + name)),
                             record);
  }
}

}  // namespace
}  // namespace test
