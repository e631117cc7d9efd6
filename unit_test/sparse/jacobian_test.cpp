#include <numeric>

#include "sparse/coloring_expectations.hpp"

namespace test {
namespace {

LOCKSTEP_SUITE(Jacobian);

TYPED_TEST(Jacobian, IsRecoveredExactlyForEveryType) {
  for_each_matrix_type([](auto real, auto indices) {
    const auto check = expect_exact_recovery<TypeParam, typename decltype(real)::type,
                                             typename decltype(indices)::type,
                                             typename decltype(indices)::second_type>;
    check(untidy(3000), ColoringKind::columns, 100);
    check(untidy(8000), ColoringKind::rows, 7);
  });
}

TYPED_TEST(Jacobian, IsRecoveredOneColorAtATime) {
  Sparse bidiagonal{16, {}};
  for (int i = 0; i < 16; ++i) {
    auto& row = bidiagonal.rows.emplace_back();
    for (int j = i; j < std::min(i + 2, 16); ++j) row.emplace_back(j, i + j + 1);
  }
  for (const ColoringKind kind :
       {ColoringKind::columns, ColoringKind::rows, ColoringKind::distance2})
    expect_exact_recovery<TypeParam>(bidiagonal, kind, 1);
}

TYPED_TEST(Jacobian, IsRecoveredInDenseBlocks) {
  const auto exec = TypeParam::exec();
  constexpr int b = 3;
  const OnDevice<TypeParam> structure(grid(5, 4, 3));
  const auto arrays = structure.compress(grid(5, 4, 3));
  const int size = 60 * b;
  std::vector<double> blocks(arrays.entries.size() * b * b);
  std::iota(blocks.begin(), blocks.end(), 1);
  for (const bool by_rows : {false, true}) {
    const auto coloring =
        color_as<TypeParam>(by_rows ? ColoringKind::rows : ColoringKind::columns, structure.crs);
    const int width = coloring.count() * b;
    const Buffer<double, TypeParam> seed(size * width, -7);
    lockstep::seed_matrix(exec, coloring, seed.template strided<double**>(0, size, 1, width, size));
    const std::vector<double> v = seed.download();
    std::vector<double> w(v.size());
    for (int i = 0; i < size; ++i) {
      for (int k = arrays.row_map[i / b] * b; k < arrays.row_map[i / b + 1] * b; ++k) {
        const int j = arrays.entries[k / b] * b + k % b;
        const double value = blocks[(k / b * b + i % b) * b + k % b];
        for (int c = 0; c < width; ++c)
          w[c * size + (by_rows ? j : i)] += value * v[c * size + (by_rows ? i : j)];
      }
    }
    const Buffer<double, TypeParam> product(w);
    const Buffer<double, TypeParam> values(blocks.size(), -7);
    lockstep::reconstruct(
        exec, coloring, product.template strided<double**>(0, size, 1, width, size), structure.crs,
        values.template strided<double***>(0, arrays.entries.size(), b * b, b, b, b, 1));
    EXPECT_TRUE(values.download() == blocks);
  }
}

TYPED_TEST(Jacobian, RefusesWhatCannotBeRecovered) {
  const auto exec = TypeParam::exec();
  const OnDevice<TypeParam> a(tridiagonal());
  const Buffer<double, TypeParam> w(6, 1);
  const auto product = w.template strided<double**>(0, 3, 2, 2, 1);
  const auto too_few = lockstep::color(exec, a.crs);
  EXPECT_TRUE(throws("two columns in row 1",
                     [&] { lockstep::reconstruct(exec, too_few, product, a.crs); }));
  const lockstep::Coloring<typename TypeParam::Device> of_rows(too_few.colors(), 2,
                                                               ColoringKind::rows);
  EXPECT_TRUE(throws("two rows in column 1",
                     [&] { lockstep::reconstruct(exec, of_rows, product, a.crs); }));
  const auto coloring = lockstep::color_columns(exec, a.crs);
  EXPECT_TRUE(throws("W has extents (3, 2) but needs (3, 3)",
                     [&] { lockstep::reconstruct(exec, coloring, product, a.crs); }));
  EXPECT_TRUE(throws("V has extents", [&] { lockstep::seed_matrix(exec, coloring, product); }));
  EXPECT_TRUE(throws("the range has 2 colors from 2 on, but the coloring has 3", [&] {
    lockstep::seed_matrix(exec, coloring, product, {2, 2});
  }));
  EXPECT_EQ(download_matrix<TypeParam>(a.crs).rows, tridiagonal().rows);
}

}  // namespace
}  // namespace test
