#include <charconv>

#include <lockstep/core/float_environment.hpp>
#include <lockstep/sparse/matrix_market/host_matrix.hpp>

namespace lockstep::detail {
namespace {

/// Numbers with blanks between them.
template <class... Number>
void append_line(std::string& text, Number... number) {
  constexpr int longest = 31;
  char line[sizeof...(Number) * (longest + 1)];
  char* next = line;
  ((next = std::to_chars(next, next + longest, number).ptr, *next++ = ' '), ...);
  next[-1] = '\n';
  text.append(line, next);
}

}  // namespace

template <class Real>
std::string format_matrix_market(const HostMatrix<Real>& matrix, bool is_complex) {
  const DefaultFloatEnvironment environment;
  std::string text = std::string("%%MatrixMarket matrix coordinate ") +
                     (is_complex ? "complex" : "real") + " general\n";
  const auto& rows = matrix.rows;
  text.reserve(32 * rows.items.size());
  append_line(text, rows.count(), matrix.columns, rows.items.size());
  for (std::int64_t row = 0; row < rows.count(); ++row) {
    rows.for_each(row, [&](const auto& entry) {
      is_complex ? append_line(text, row + 1, entry.column + 1, entry.re, entry.im)
                 : append_line(text, row + 1, entry.column + 1, entry.re);
    });
  }
  return text;
}

template std::string format_matrix_market(const HostMatrix<float>&, bool);
template std::string format_matrix_market(const HostMatrix<double>&, bool);

}  // namespace lockstep::detail
