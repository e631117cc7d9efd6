#include <lockstep/mpi.hpp>

#include "mpi/part.hpp"
#include "sparse/coloring_expectations.hpp"

namespace test {
namespace {

enum class Deal : std::uint8_t { blocks, cyclic, none_to_the_first };
constexpr Deal deals[] = {Deal::blocks, Deal::cyclic, Deal::none_to_the_first};

Part deal_out(const Sparse& a, Deal deal) {
  const int rank = rank_in();
  const int ranks = size_of();
  const auto rows = static_cast<std::int64_t>(a.rows.size());
  return {a, [=](std::int64_t i) {
            if (deal == Deal::blocks) return i * ranks / rows == rank;
            return (deal == Deal::cyclic || ranks == 1 ? i % ranks : 1 + i / 7 % (ranks - 1)) ==
                   rank;
          }};
}

/// Index i gets the id first + spacing i.
struct Ids {
  int spacing = 1;
  std::int64_t first = 0;

  std::vector<std::int64_t> of(const std::vector<int>& indices) const {
    std::vector<std::int64_t> ids(indices.begin(), indices.end());
    for (std::int64_t& id : ids) id = first + spacing * id;
    return ids;
  }
};

template <class Backend>
struct OnRank {
  OnDevice<Backend> matrix;
  Buffer<std::int64_t, Backend> row_ids;
  Buffer<std::int64_t, Backend> column_ids;

  explicit OnRank(const Part& part, Ids ids = {})
      : matrix(part.local), row_ids(ids.of(part.rows)), column_ids(ids.of(part.columns)) {}

  auto distributed() const {
    return lockstep::mpi::Distributed{MPI_COMM_WORLD, matrix.crs, row_ids.view(),
                                      column_ids.view()};
  }
};

/// With empty rows and columns in the gaps.
Sparse spaced(const Sparse& a, int spacing) {
  Sparse result{a.columns * spacing, {}};
  result.rows.resize(a.rows.size() * spacing);
  for (std::size_t i = 0; i < a.rows.size(); ++i) {
    for (const auto& [j, value] : a.rows[i])
      result.rows[i * spacing].emplace_back(j * spacing, value);
  }
  return result;
}

/// Each rank multiplies its rows by its columns' rows of the seed matrix, one color at a time.
template <class Backend, class Coloring>
void expect_recovery(const Part& part, const OnRank<Backend>& on_rank, const Coloring& coloring) {
  const auto exec = Backend::exec();
  const std::vector<int> owned = download<Backend>(coloring.owned.colors());
  const std::vector<int> colors = download<Backend>(coloring.columns.colors());
  const std::vector<double> values = on_rank.matrix.values.download();
  const std::vector<int> entries = on_rank.matrix.entries.download();
  const std::size_t rows = part.rows.size();
  Kokkos::deep_copy(exec, on_rank.matrix.values.view(), -7.0);
  for (int color = 0; color < coloring.count(); ++color) {
    const Buffer<double, Backend> seed(rows, -7);
    lockstep::mpi::seed_matrix(exec, coloring, seed.template strided<double**>(0, rows, 1, 1, rows),
                               {color, 1});
    std::vector<double> expected_seed;
    std::vector<double> w;
    for (std::size_t i = 0; i < rows; ++i) {
      expected_seed.push_back(owned[i] == color ? 1 : 0);
      w.push_back(0);
      for (const auto& [j, value] : part.local.rows[i]) w.back() += colors[j] == color ? value : 0;
    }
    EXPECT_TRUE(seed.download() == expected_seed);
    const Buffer<double, Backend> product(w);
    lockstep::mpi::reconstruct(exec, coloring,
                               product.template strided<double**>(0, rows, 1, 1, rows),
                               on_rank.distributed(), {color, 1});
    std::vector<double> expected = values;
    for (std::size_t p = 0; p < values.size(); ++p)
      expected[p] = colors[entries[p]] <= color ? values[p] : -7;
    EXPECT_TRUE(on_rank.matrix.values.download() == expected) << "color " << color;
  }
}

/// `recovers` needs a matrix without duplicates.
template <class Backend>
void expect_one_process_colors(const Sparse& a, bool recovers, Ids ids = {},
                               lockstep::ColorOptions options = {}) {
  for (const ColoringKind kind : {ColoringKind::distance1, ColoringKind::columns}) {
    const std::vector<int> all = expected_colors(nets_of(kind, spaced(a, ids.spacing)), options);
    const auto colors_of = [&](const std::vector<int>& indices) {
      std::vector<int> colors;
      colors.reserve(indices.size());
      for (const std::size_t i : indices)
        colors.push_back(i * ids.spacing < all.size() ? all[i * ids.spacing] : -1);
      return colors;
    };
    for (const Deal deal : deals) {
      SCOPED_TRACE("kind " + std::to_string(static_cast<int>(kind)) + ", deal " +
                   std::to_string(static_cast<int>(deal)));
      const Part part = deal_out(a, deal);
      const OnRank<Backend> on_rank(part, ids);
      const auto coloring =
          kind == ColoringKind::columns
              ? lockstep::mpi::color_columns(Backend::exec(), on_rank.distributed(), options)
              : lockstep::mpi::color(Backend::exec(), on_rank.distributed(), options);
      EXPECT_EQ(coloring.count(), 1 + *std::max_element(all.begin(), all.end()));
      EXPECT_TRUE(download<Backend>(coloring.owned.colors()) == colors_of(part.rows));
      EXPECT_TRUE(download<Backend>(coloring.columns.colors()) == colors_of(part.columns));
      if (recovers && kind == ColoringKind::columns) expect_recovery(part, on_rank, coloring);
    }
  }
}

LOCKSTEP_SUITE(MpiColoring);

TYPED_TEST(MpiColoring, EqualsOneProcessOnLaplacians) {
  expect_one_process_colors<TypeParam>(grid(12, 11, 10), true);
  expect_one_process_colors<TypeParam>(grid(30, 25, 20), false, {3});
  expect_one_process_colors<TypeParam>(grid(9, 8, 7), false, {1, std::int64_t{1} << 62},
                                       {VertexOrder::natural});
  expect_one_process_colors<TypeParam>(grid(12, 11, 10), false, {1, std::int64_t{1} << 62},
                                       {{}, true, 2});
}

TYPED_TEST(MpiColoring, RecoversABidiagonalMatrixWithGapsInItsIds) {
  Sparse a{16, {}};
  for (int i = 0; i < 16; ++i) {
    auto& row = a.rows.emplace_back();
    for (int j = i; j < std::min(i + 2, 16); ++j) row.emplace_back(j, i + j + 1);
  }
  for (const int spacing : {1, 2, 5}) expect_one_process_colors<TypeParam>(a, true, {spacing});
}

TYPED_TEST(MpiColoring, TakesUntidyWideAndDenseRows) {
  expect_one_process_colors<TypeParam>(untidy(3000), false);
  expect_one_process_colors<TypeParam>(arrow(700, 300), false);
}

/// Whether all ranks throw one message, which holds `text`.
template <class Call>
bool all_throw(const std::string& text, Call call) {
  std::string message;
  try {
    call();
  } catch (const std::invalid_argument& error) {
    message = error.what();
  }
  EXPECT_NE(message.find(text), std::string::npos) << message;
  std::uint64_t first = std::hash<std::string>()(message);
  MPI_Bcast(&first, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  return first == std::hash<std::string>()(message);
}

TYPED_TEST(MpiColoring, RaisesOneRanksErrorOnAll) {
  const auto exec = TypeParam::exec();
  const bool is_last = rank_in() == size_of() - 1;
  const Part good = deal_out(grid(4, 4, 4), Deal::blocks);
  const auto color_with = [&](const auto& spoil) {
    return [=] {
      Part part = good;
      if (is_last) spoil(part);
      lockstep::mpi::color(exec, OnRank<TypeParam>(part).distributed());
    };
  };
  EXPECT_TRUE(
      all_throw(size_of() == 1 ? "id 0 is given to two rows" : "id 0 is owned by ranks 0 and",
                color_with([](Part& part) { part.rows.back() = 0; })));
  EXPECT_TRUE(all_throw("id -3 is negative", color_with([](Part& part) { part.columns[0] = -3; })));
  EXPECT_TRUE(
      all_throw("row_ids has extents", color_with([](Part& part) { part.rows.pop_back(); })));
  EXPECT_TRUE(all_throw("has column 999",
                        color_with([](Part& part) { part.local.rows[0][0].first = 999; })));

  const OnRank<TypeParam> a(good);
  const auto coloring = lockstep::mpi::color_columns(exec, a.distributed());
  const Buffer<double, TypeParam> w(good.rows.size(), 0);
  const auto column = w.template strided<double**>(0, w.size() - (is_last ? 1 : 0), 1, 1, w.size());
  EXPECT_TRUE(all_throw("V has extents", [&] {
    lockstep::mpi::seed_matrix(exec, coloring, column, {0, 1});
  }));
  EXPECT_TRUE(all_throw("W has extents", [&] {
    lockstep::mpi::reconstruct(exec, coloring, column, a.distributed(), {0, 1});
  }));
  if (size_of() > 1) {
    EXPECT_TRUE(all_throw("options differ", [&] {
      lockstep::mpi::color(exec, a.distributed(), {{}, false, is_last ? 1 : 0});
    }));
  }
  if (is_last) Kokkos::deep_copy(exec, a.matrix.row_map.view(), -1);
  EXPECT_TRUE(all_throw("the row map is malformed",
                        [&] { lockstep::mpi::color_columns(exec, a.distributed()); }));
}

LOCKSTEP_SUITE(PublicMpi);

TYPED_TEST(PublicMpi, ColorsAndRecoversTheMatricesThatBreakOthers) {
  LOCKSTEP_SKIP_WITHOUT_PUBLIC_DATA();
  for (const char* name : {"simple.mtx", "west0067.mtx", "lap3D_7pt_n20.mtx"}) {
    SCOPED_TRACE(name);
    const auto a = lockstep::read_matrix_market<Crs<TypeParam>>(
        TypeParam::exec(), public_data() + "/matrices/" + name);
    expect_one_process_colors<TypeParam>(download_matrix<TypeParam>(a), true);
  }
}

}  // namespace
}  // namespace test
