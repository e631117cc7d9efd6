#include <sys/resource.h>

#include <clocale>
#include <csignal>
#include <filesystem>

#include "sparse/matrices.hpp"
#include "support/backends.hpp"
#include "support/expect.hpp"
#include "support/temporary_file.hpp"

namespace test {
namespace {

template <class Backend, class Matrix = Crs<Backend>>
Matrix read_text(const std::string& text) {
  return lockstep::read_matrix_market<Matrix>(Backend::exec(), TemporaryFile(text).path());
}

std::string with_banner(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

LOCKSTEP_SUITE(MatrixMarket);

TYPED_TEST(MatrixMarket, SortsRowsAndSumsDuplicatesForEveryType) {
  for_each_matrix_type([](auto real, auto indices) {
    using Matrix = Crs<TypeParam, typename decltype(real)::type, typename decltype(indices)::type,
                       typename decltype(indices)::second_type>;
    const Sparse a = download_matrix<TypeParam>(read_text<TypeParam, Matrix>(
        with_banner("coordinate real general\n3 4 4\n3 4 1.5\n1 2 0\n3 1 -2\n3 4 1\n")));
    EXPECT_EQ(a.columns, 4);
    EXPECT_EQ(a.rows, (Sparse{4, {{{1, 0}}, {}, {{0, -2}, {3, 2.5}}}}.rows));
  });
}

TYPED_TEST(MatrixMarket, ReadsEveryFormAndSpellingAlike) {
  for (const std::string& text :
       {with_banner(
            "coordinate integer symmetric\n% note\n3 3 5\n1 1 4\n2 1 -1\n2 2 4\n3 2 -1\n3 3 4\n"),
        with_banner("coordinate real symmetric\n3 3 5\n1 1 4\n1 2 -1\n2 2 4\n3 2 -1\n3 3 4\n% end"),
        with_banner("coordinate real symmetric\r3 3 5\r1 1 4\r2 1 -1\r2 2 4\r3 2 -1\r3 3 4"),
        std::string(
            "\xEF\xBB\xBF%%matrixmarket MATRIX Coordinate Real Symmetric\r\n\r\n 3\t3 5 \r\n"
            "1 1 +4.\r\n2 1 -.1D+01\r\n\r\n2\t2\t40e-1\r\n3 2 -1.0d0\r\n3 3 4E0")}) {
    EXPECT_EQ(download_matrix<TypeParam>(read_text<TypeParam>(text)).rows, tridiagonal().rows)
        << text;
  }
  const auto rows = [](const std::string& rest) {
    return download_matrix<TypeParam>(read_text<TypeParam>(with_banner(rest))).rows;
  };
  EXPECT_EQ(rows("array real general\n2 2\n1\n2\n3\n4\n"),
            (Sparse{2, {{{0, 1}, {1, 3}}, {{0, 2}, {1, 4}}}}.rows));
  EXPECT_EQ(rows("array real symmetric\n2 2\n1\n2\n4\n"),
            (Sparse{2, {{{0, 1}, {1, 2}}, {{0, 2}, {1, 4}}}}.rows));
  EXPECT_EQ(rows("array real skew-symmetric\n2 2\n5\n"), (Sparse{2, {{{1, -5}}, {{0, 5}}}}.rows));
  EXPECT_EQ(rows("coordinate pattern general\n1 2 2\n1 1\n1 2 7\n"),
            (Sparse{2, {{{0, 1}, {1, 1}}}}.rows));
  EXPECT_EQ(rows("coordinate real general\n1 2 2\n1 1 1e-400\n1 2 5e-324\n"),
            (Sparse{2, {{{0, 0}, {1, 0x1p-1074}}}}.rows));
}

TYPED_TEST(MatrixMarket, ConjugatesAHermitianMatrix) {
  using Complex = Kokkos::complex<double>;
  const auto a = read_text<TypeParam, Crs<TypeParam, Complex>>(
      with_banner("coordinate complex hermitian\n2 2 2\n1 1 3 0\n2 1 1 2\n"));
  EXPECT_TRUE(
      are_same_bits(download<TypeParam>(a.values), {Complex(3, 0), Complex(1, -2), Complex(1, 2)}));
}

TYPED_TEST(MatrixMarket, NamesTheLineAndCauseOfAFault) {
  const std::string general = with_banner("coordinate real general\n");
  const std::pair<std::string, std::string> faults[] = {
      {"", ": the file is empty"},
      {"1 1 1\n", ":1: the file must be plain"},
      {with_banner("coordinate real lower\n"), ":1: the symmetry is 'lower'"},
      {with_banner("coordinate complex general\n"), ":1: the file holds complex values"},
      {general, ":1: the file ends before the line with the sizes"},
      {general + "2 2 2\n1 1 1.000\n", ":3: the file ends after 1 of its 2"},
      {general + "2 2 1\n1 1 1\n2 2 1\n", ":4: more entries follow"},
      {general + "2 2 1\n0 1 1\n", ":3: the row is 0 but must be from 1 to 2"},
      {general + "2 2 1\n1 3 1\n", ":3: the column is 3"},
      {general + "2 2 1\n1 1 1,5\n", ":3: the value is '1,5', which has a comma"},
      {general + "2 2 1\n1 1 1 2\n", ":3: unexpected '2'"},
      {general + "2 2 1\n1 1  \n", ":3: the line ends before the value"},
      {general + "2 2 1\n1 1 1e999\n", ":3: the value is '1e999', beyond the range"},
      {general + "2 2 2000000000\n1 1 1\n", ":2: the file is too short"},
      {general + "3000000000 2 0\n", ":2: the number of rows is 3000000000"},
      {general + "2000000000 2 0\n", ":2: the matrix would have more than"},
      {with_banner("coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n"),
       ":4: the banner gives a symmetry, but this entry is stored in both triangles"},
      {general + "2 2 1\n1\xC2\xA0"
                 "1 1\n",
       ":3: the row is '1??1' (with a character that is not ASCII"}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(throws<std::runtime_error>(fault.second, [&] {
      read_text<TypeParam>(fault.first);
    })) << fault.first;
  }
  EXPECT_TRUE(throws<std::runtime_error>("absent.mtx: No such file", [] {
    lockstep::read_matrix_market<Crs<TypeParam>>(TypeParam::exec(), "absent.mtx");
  }));
}

TYPED_TEST(MatrixMarket, WritesWhatReadsBackBitForBit) {
  for_each_scalar([](auto scalar) {
    using T = typename decltype(scalar)::type;
    using R = lockstep::detail::Real<T>;
    using Limits = std::numeric_limits<R>;
    using Matrix = OnDevice<TypeParam, T, std::int64_t, std::size_t>;
    auto arrays = Matrix::compress(grid(9, 8, 7));
    auto* parts = reinterpret_cast<R*>(arrays.values.data());
    Random random(3);
    std::generate_n(parts, arrays.values.size() * sizeof(T) / sizeof(R),
                    [&] { return random.bits<R>(); });
    for (const R special :
         {R{-0.0}, Limits::denorm_min(), Limits::max(), -Limits::infinity(), Limits::quiet_NaN()})
      *parts++ = special;
    const Matrix a(504, 600, arrays);
    const TemporaryFile file("what was there");
    lockstep::write_matrix_market(TypeParam::exec(), a.crs, file.path());
    const auto b =
        lockstep::read_matrix_market<typename Matrix::Matrix>(TypeParam::exec(), file.path());
    EXPECT_EQ(b.numCols(), 600);
    EXPECT_EQ(download<TypeParam>(b.graph.row_map), arrays.row_map);
    EXPECT_EQ(download<TypeParam>(b.graph.entries), arrays.entries);
    EXPECT_TRUE(are_same_bits(download<TypeParam>(b.values), arrays.values));
  });
}

TYPED_TEST(MatrixMarket, AFailedWriteLeavesTheOldFile) {
  const auto write = [](const auto& a, const std::string& path) {
    lockstep::write_matrix_market(TypeParam::exec(), a.crs, path);
  };
  const TemporaryFile file("what was there");
  const OnDevice<TypeParam> malformed(1, 1, {{0, 1}, {7}, {1}});
  EXPECT_TRUE(throws("entry 0 has column 7", [&] { write(malformed, file.path()); }));

  const OnDevice<TypeParam> a(grid(9, 8, 7));
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit as_on_a_full_disk{1000, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &as_on_a_full_disk);
  const auto refused = throws<std::runtime_error>(file.path(), [&] { write(a, file.path()); });
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(refused);
  EXPECT_EQ(lockstep::detail::read_file(file.path()), "what was there");
  EXPECT_TRUE(
      throws<std::runtime_error>("absent/a.mtx: No such file", [&] { write(a, "absent/a.mtx"); }));
}

TYPED_TEST(MatrixMarket, WritesAnEmptyMatrixThroughALink) {
  const TemporaryFile file("");
  const std::string link = file.path() + ".link";
  std::filesystem::create_symlink(file.path(), link);
  lockstep::write_matrix_market(TypeParam::exec(), Crs<TypeParam>(), link);
  std::filesystem::remove(link);
  EXPECT_EQ(lockstep::detail::read_file(file.path()),
            with_banner("coordinate real general\n0 0 0\n"));
}

TEST(MatrixMarketText, IgnoresALocaleWithADecimalComma) {
  const std::string before = std::setlocale(LC_ALL, nullptr);
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr)
    GTEST_SKIP() << "de_DE.UTF-8 is not installed";
  const std::string text = with_banner("coordinate real general\n1 1 1\n1 1 1234.5\n");
  EXPECT_EQ(format_matrix_market(
                lockstep::detail::parse_matrix_market<double>("", text, {9, 9, false}), false),
            text);
  std::setlocale(LC_ALL, before.c_str());
}

}  // namespace
}  // namespace test
