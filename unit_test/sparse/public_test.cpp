// The public matrices, against the figures that come with them.
#include <fstream>
#include <sstream>

#include "sparse/expectations.hpp"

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

Sparse with_random_values(Sparse a) {
  Random random(13);
  for (auto& row : a.rows) {
    for (auto& entry : row) entry.second = random.uniform(-1, 1);
  }
  return a;
}

template <class Backend>
void check_real_matrix(const Sparse& a, const Record& record) {
  expect_colors_match_reference<Backend>(a);
  // Its seed matrix must stay small in managed memory.
  if (a.columns * std::stol(record.at("column_colors_natural")) < 4000000) {
    expect_exact_recovery<Backend>(with_random_values(a));
  }
  const std::string& pivot = record.at("ilu0_first_zero_pivot");
  if (pivot == "none") {
    expect_ilu_matches_reference<Backend>(a);
    const lockstep::Ilu ilu(Backend::exec(), OnDevice<Backend>(a).crs, 0);
    EXPECT_EQ(std::to_string(ilu.lower(Backend::exec()).nnz() + ilu.upper(Backend::exec()).nnz()),
              record.at("nnz_ilu0"));
  } else if (pivot != "-") {
    EXPECT_EQ(std::to_string(zero_pivot_row<Backend>(a)), pivot);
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
    if (fields.at(name) == "complex") continue;
    check_real_matrix<TypeParam>(
        download_matrix<TypeParam>(
            lockstep::read_matrix_market<Crs<TypeParam>>(exec, folder + name)),
        record);
  }
}

}  // namespace
}  // namespace test
