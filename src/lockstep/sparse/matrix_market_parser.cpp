#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <numeric>
#include <sstream>

#include <lockstep/core/float_environment.hpp>
#include <lockstep/sparse/matrix_market_parser.hpp>
#include <lockstep/sparse/text_lines.hpp>

namespace lockstep::detail {
namespace {

enum class Field : std::uint8_t { real, integer, complex, pattern };
enum class Symmetry : std::uint8_t { general, symmetric, skew, hermitian };

struct Header {
  bool is_array;
  Field field;
  Symmetry symmetry;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t stored;
};

template <class Real>
struct Triplet {
  std::int64_t row;
  typename ParsedMatrix<Real>::Entry entry;
};

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  std::ostringstream text;
  if (file) errno = 0;
  text << file.rdbuf();
  if (!text)
    throw std::runtime_error(path + ": " +
                             (errno != 0 ? std::strerror(errno) : "the file is empty"));
  return text.str();
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

int choice(TextLines& lines, const char* what, std::initializer_list<const char*> words) {
  const std::string_view word = lines.field(what);
  const auto* found = std::find(words.begin(), words.end(), lower_case(word));
  if (found != words.end()) return static_cast<int>(found - words.begin());
  std::string allowed;
  for (const char* option : words) allowed += (allowed.empty() ? "" : " or ") + std::string(option);
  lines.fail(what + (" is " + TextLines::quote(word)) + " but must be " + allowed);
}

bool next_data_line(TextLines& lines) {
  while (lines.next_line()) {
    if (!lines.starts_with('%')) return true;
  }
  return false;
}

void finish_line(TextLines& lines) {
  if (lines.at_end_of_line() || lines.starts_with('%')) return;
  lines.fail("unexpected " + TextLines::quote(lines.field("")) + " at the end of the line");
}

std::int64_t read_size(TextLines& lines, const char* what, std::int64_t limit) {
  const std::int64_t size = lines.integer(what);
  if (size < 0 || size > limit) {
    lines.fail(what + (" is " + std::to_string(size)) +
               ", but the matrix's index types allow 0 to " + std::to_string(limit));
  }
  return size;
}

std::int64_t array_entries(const TextLines& lines, const Header& header) {
  if (header.columns != 0 && header.rows > 2 * (lines.bytes_left() + 2) / header.columns) {
    lines.fail("the file is too short for an array of this size");
  }
  const std::int64_t all = header.rows * header.columns;
  if (header.symmetry == Symmetry::general) return all;
  return (header.symmetry == Symmetry::skew ? all - header.rows : all + header.rows) / 2;
}

Header read_header(TextLines& lines, MatrixLimits limits) {
  if (!lines.next_line() || lower_case(lines.field("")) != "%%matrixmarket") {
    lines.fail(
        "the file must be plain, uncompressed ASCII or UTF-8 that begins with %%MatrixMarket");
  }
  Header header{};
  choice(lines, "the object", {"matrix"});
  header.is_array = choice(lines, "the format", {"coordinate", "array"}) == 1;
  header.field =
      static_cast<Field>(choice(lines, "the field", {"real", "integer", "complex", "pattern"}));
  header.symmetry = static_cast<Symmetry>(
      choice(lines, "the symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
  if (header.field == Field::complex && !limits.is_complex) {
    lines.fail("the file holds complex values, but the matrix's scalar type is real");
  }
  if (header.is_array && header.field == Field::pattern) lines.fail("an array cannot be a pattern");

  if (!next_data_line(lines)) lines.fail("the file ends before the line with the sizes");
  header.rows = read_size(lines, "the number of rows", limits.max_dimension);
  header.columns = read_size(lines, "the number of columns", limits.max_dimension);
  if (header.symmetry != Symmetry::general && header.rows != header.columns) {
    lines.fail("a matrix with a symmetry must be square");
  }
  header.stored = header.is_array ? array_entries(lines, header)
                                  : read_size(lines, "the number of entries", limits.max_entries);
  finish_line(lines);
  if (header.stored > (lines.bytes_left() + 1) / (header.is_array ? 2 : 4)) {
    lines.fail("the file is too short for its " + std::to_string(header.stored) + " entries");
  }
  return header;
}

std::int64_t read_index(TextLines& lines, const char* what, std::int64_t count) {
  const std::int64_t index = lines.integer(what);
  if (index < 1 || index > count) {
    lines.fail(what + (" is " + std::to_string(index)) + " but must be from 1 to " +
               std::to_string(count));
  }
  return index - 1;
}

std::int64_t first_array_row(const Header& header, std::int64_t column) {
  return header.symmetry == Symmetry::general
             ? 0
             : column + (header.symmetry == Symmetry::skew ? 1 : 0);
}

template <class Real>
void read_value(TextLines& lines, const Header& header, Triplet<Real>& triplet) {
  auto& entry = triplet.entry;
  // The banner decides: some pattern files carry values all the same.
  if (header.field == Field::pattern) return;
  entry.re = lines.real<Real>("the value");
  if (header.field == Field::complex) entry.im = lines.real<Real>("the imaginary part");
  finish_line(lines);
  if (header.symmetry == Symmetry::skew && triplet.row == entry.column &&
      (entry.re != 0 || entry.im != 0)) {
    lines.fail("a skew-symmetric matrix has only zeros on its diagonal");
  }
}

template <class Real>
std::vector<Triplet<Real>> read_triplets(TextLines& lines, const Header& header) {
  std::vector<Triplet<Real>> triplets;
  triplets.reserve(header.stored);
  Triplet<Real> triplet{first_array_row(header, 0) - 1, {0, 1, 0}};
  for (std::int64_t done = 0; done < header.stored; ++done) {
    if (!next_data_line(lines)) {
      lines.fail("the file ends after " + std::to_string(done) + " of its " +
                 std::to_string(header.stored) + " entries");
    }
    if (!header.is_array) {
      triplet.row = read_index(lines, "the row", header.rows);
      triplet.entry.column = read_index(lines, "the column", header.columns);
    } else if (++triplet.row == header.rows) {
      triplet.row = first_array_row(header, ++triplet.entry.column);
    }
    read_value(lines, header, triplet);
    triplets.push_back(triplet);
  }
  if (next_data_line(lines))
    lines.fail("more entries follow the " + std::to_string(header.stored) +
               " that the header gives");
  return triplets;
}

// A file with a symmetry may use either triangle. If it gives an entry in both, it is unclear
// whether the two are to be added or are the same one.
template <class Real>
void require_one_of_each_pair(const std::string& path, const std::vector<Triplet<Real>>& triplets) {
  std::vector<std::pair<std::int64_t, std::int64_t>> mirrored;
  for (const auto& [row, entry] : triplets) {
    if (row < entry.column) mirrored.emplace_back(entry.column, row);
  }
  std::sort(mirrored.begin(), mirrored.end());
  for (const auto& [row, entry] : triplets) {
    if (std::binary_search(mirrored.begin(), mirrored.end(), std::pair(row, entry.column))) {
      throw std::runtime_error(path + ": the banner gives a symmetry, but row " +
                               std::to_string(row + 1) + ", column " +
                               std::to_string(entry.column + 1) +
                               " is stored in both triangles; keep one, or write 'general'");
    }
  }
}

template <class Real, class Visit>
void for_each_with_mirror(const std::vector<Triplet<Real>>& triplets, Symmetry symmetry,
                          Visit visit) {
  using Entry = typename ParsedMatrix<Real>::Entry;
  for (const auto& [row, entry] : triplets) {
    visit(row, entry);
    if (symmetry == Symmetry::general || row == entry.column) continue;
    visit(entry.column, Entry{row, symmetry == Symmetry::skew ? -entry.re : entry.re,
                              symmetry == Symmetry::symmetric ? entry.im : -entry.im});
  }
}

template <class Real>
void sort_and_sum_rows(ParsedMatrix<Real>& matrix) {
  const auto by_column = [](const auto& a, const auto& b) { return a.column < b.column; };
  std::int64_t kept = 0;
  for (std::int64_t row = 0; row < matrix.rows; ++row) {
    const auto begin = matrix.entries.begin() + matrix.row_map[row];
    const auto end = matrix.entries.begin() + matrix.row_map[row + 1];
    if (!std::is_sorted(begin, end, by_column)) std::stable_sort(begin, end, by_column);
    matrix.row_map[row] = kept;
    for (auto entry = begin; entry != end; ++entry) {
      if (entry != begin && entry->column == matrix.entries[kept - 1].column) {
        matrix.entries[kept - 1].re += entry->re;
        matrix.entries[kept - 1].im += entry->im;
      } else {
        matrix.entries[kept++] = *entry;
      }
    }
  }
  matrix.row_map.back() = kept;
  matrix.entries.resize(kept);
}

template <class Real>
ParsedMatrix<Real> compress(const Header& header, const std::vector<Triplet<Real>>& triplets) {
  ParsedMatrix<Real> matrix{
      header.rows, header.columns, std::vector<std::int64_t>(header.rows + 2), {}};
  auto& row_map = matrix.row_map;
  for_each_with_mirror(triplets, header.symmetry,
                       [&](std::int64_t row, const auto& /*entry*/) { ++row_map[row + 2]; });
  std::partial_sum(row_map.begin(), row_map.end(), row_map.begin());
  matrix.entries.resize(row_map.back());
  for_each_with_mirror(triplets, header.symmetry, [&](std::int64_t row, const auto& entry) {
    matrix.entries[row_map[row + 1]++] = entry;
  });
  row_map.pop_back();
  sort_and_sum_rows(matrix);
  return matrix;
}

}  // namespace

template <class Real>
ParsedMatrix<Real> parse_matrix_market(const std::string& path, MatrixLimits limits) {
  const DefaultFloatEnvironment environment;
  const std::string text = read_file(path);
  const std::string_view byte_order_mark = "\xEF\xBB\xBF";
  TextLines lines(path,
                  std::string_view(text).substr(text.compare(0, 3, byte_order_mark) == 0 ? 3 : 0));
  const Header header = read_header(lines, limits);
  // Empty rows cost memory but no room in the file, so nothing else bounds their number.
  constexpr std::int64_t max_empty_rows = std::int64_t{1} << 28;
  if (header.rows > 2 * header.stored + max_empty_rows) {
    lines.fail("the matrix would have more than " + std::to_string(max_empty_rows) + " empty rows");
  }
  const auto triplets = read_triplets<Real>(lines, header);
  if (header.symmetry != Symmetry::general) require_one_of_each_pair(path, triplets);
  ParsedMatrix<Real> matrix = compress(header, triplets);
  if (matrix.row_map.back() > limits.max_entries) {
    throw std::runtime_error(path + ": the matrix has " + std::to_string(matrix.row_map.back()) +
                             " entries, more than its offset type can count");
  }
  return matrix;
}

template ParsedMatrix<float> parse_matrix_market(const std::string&, MatrixLimits);
template ParsedMatrix<double> parse_matrix_market(const std::string&, MatrixLimits);

}  // namespace lockstep::detail
