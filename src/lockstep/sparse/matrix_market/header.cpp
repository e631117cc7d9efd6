#include <lockstep/sparse/matrix_market/header.hpp>

#include <initializer_list>

namespace lockstep::detail {
namespace {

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

std::int64_t read_size(TextLines& lines, const char* what, std::int64_t limit) {
  const std::int64_t size = lines.integer(what);
  if (size < 0 || size > limit) {
    lines.fail(what + (" is " + std::to_string(size)) +
               ", but the matrix's index types allow 0 to " + std::to_string(limit));
  }
  return size;
}

std::int64_t array_entries(const TextLines& lines, const MatrixHeader& header) {
  if (header.columns != 0 && header.rows > 2 * (lines.bytes_left() + 2) / header.columns) {
    lines.fail("the file is too short for an array of this size");
  }
  const std::int64_t all = header.rows * header.columns;
  if (header.symmetry == Symmetry::general) return all;
  return (header.symmetry == Symmetry::skew ? all - header.rows : all + header.rows) / 2;
}

}  // namespace

MatrixHeader read_header(TextLines& lines, MatrixLimits limits) {
  const std::string_view first = lines.next_line() ? lines.field("") : "";
  if (lower_case(first) != "%%matrixmarket") {
    lines.fail(
        "the file must be plain, uncompressed ASCII or UTF-8 that begins with %%MatrixMarket, "
        "not " +
        TextLines::quote(first));
  }
  MatrixHeader header{};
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

  if (!lines.next_data_line()) lines.fail("the file ends before the line with the sizes");
  header.rows = read_size(lines, "the number of rows", limits.max_dimension);
  header.columns = read_size(lines, "the number of columns", limits.max_dimension);
  if (header.symmetry != Symmetry::general && header.rows != header.columns) {
    lines.fail("a matrix with a symmetry must be square");
  }
  header.stored = header.is_array ? array_entries(lines, header)
                                  : read_size(lines, "the number of entries", limits.max_entries);
  lines.finish_line();
  if (header.stored > (lines.bytes_left() + 1) / (header.is_array ? 2 : 4)) {
    lines.fail("the file is too short for its " + std::to_string(header.stored) + " entries");
  }
  // Empty rows cost memory but no room in the file, so nothing else bounds their number.
  constexpr std::int64_t max_empty_rows = std::int64_t{1} << 28;
  if (header.rows > 2 * header.stored + max_empty_rows)
    lines.fail("the matrix would have more than " + std::to_string(max_empty_rows) + " empty rows");
  return header;
}

}  // namespace lockstep::detail
