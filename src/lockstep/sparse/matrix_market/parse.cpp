#include <algorithm>

#include <lockstep/core/float_environment.hpp>
#include <lockstep/sparse/matrix_market/header.hpp>

namespace lockstep::detail {
namespace {

template <class Real>
using Entry = typename HostMatrix<Real>::Entry;

template <class Real>
struct Triplet {
  std::int64_t row;
  Entry<Real> entry;
};

std::int64_t read_index(TextLines& lines, const char* what, std::int64_t count) {
  const std::int64_t index = lines.integer(what);
  if (index < 1 || index > count) {
    lines.fail(what + (" is " + std::to_string(index)) + " but must be from 1 to " +
               std::to_string(count));
  }
  return index - 1;
}

std::int64_t first_array_row(const MatrixHeader& header, std::int64_t column) {
  return header.symmetry == Symmetry::general
             ? 0
             : column + (header.symmetry == Symmetry::skew ? 1 : 0);
}

template <class Real>
void read_value(TextLines& lines, const MatrixHeader& header, Triplet<Real>& triplet) {
  auto& entry = triplet.entry;
  // The banner decides: some pattern files carry values all the same.
  if (header.field == Field::pattern) return;
  entry.re = lines.real<Real>("the value");
  if (header.field == Field::complex) entry.im = lines.real<Real>("the imaginary part");
  lines.finish_line();
  if (header.symmetry == Symmetry::skew && triplet.row == entry.column &&
      (entry.re != 0 || entry.im != 0)) {
    lines.fail("a skew-symmetric matrix has only zeros on its diagonal");
  }
}

template <class Real>
std::vector<Triplet<Real>> read_triplets(TextLines& lines, const MatrixHeader& header) {
  std::vector<Triplet<Real>> triplets;
  triplets.reserve(header.stored);
  Triplet<Real> triplet{first_array_row(header, 0) - 1, {0, 1, 0}};
  for (std::int64_t done = 0; done < header.stored; ++done) {
    if (!lines.next_data_line()) {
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
  if (lines.next_data_line())
    lines.fail("more entries follow the " + std::to_string(header.stored) +
               " that the header gives");
  return triplets;
}

// A file with a symmetry may use either triangle. If it gives an entry in both, it is unclear
// whether the two are to be added or are the same one. `lines` is before the first entry.
template <class Real>
void require_one_of_each_pair(TextLines lines, const std::vector<Triplet<Real>>& triplets) {
  if (std::all_of(triplets.begin(), triplets.end(),
                  [](const auto& t) { return t.row <= t.entry.column; }))
    return;
  std::vector<std::pair<std::int64_t, std::int64_t>> mirrored;
  for (const auto& [row, entry] : triplets) {
    if (row < entry.column) mirrored.emplace_back(entry.column, row);
  }
  std::sort(mirrored.begin(), mirrored.end());
  const auto twice = std::find_if(triplets.begin(), triplets.end(), [&](const auto& t) {
    return std::binary_search(mirrored.begin(), mirrored.end(), std::pair(t.row, t.entry.column));
  });
  if (twice == triplets.end()) return;
  for (auto triplet = triplets.begin(); triplet <= twice; ++triplet) lines.next_data_line();
  lines.fail(
      "the banner gives a symmetry, but this entry is stored in both triangles; keep one, or write "
      "'general'");
}

template <class Real>
ListsOf<Entry<Real>> into_rows(const MatrixHeader& header,
                               const std::vector<Triplet<Real>>& triplets) {
  return collect<Entry<Real>>(header.rows, [&, symmetry = header.symmetry](const auto& add) {
    for (const auto& [row, entry] : triplets) {
      add(row, entry);
      if (symmetry == Symmetry::general || row == entry.column) continue;
      add(entry.column,
          Entry<Real>{row, symmetry == Symmetry::skew ? -entry.re : entry.re,
                      symmetry == Symmetry::symmetric || header.field != Field::complex
                          ? entry.im
                          : -entry.im});
    }
  });
}

template <class Item>
void sort_and_sum(ListsOf<Item>& rows) {
  const auto by_column = [](const Item& a, const Item& b) { return a.column < b.column; };
  Item* items = rows.items.data();
  std::size_t kept = 0;
  for (std::int64_t row = 0; row < rows.count(); ++row) {
    Item* begin = items + rows.starts[row];
    Item* end = items + rows.starts[row + 1];
    if (!std::is_sorted(begin, end, by_column)) std::stable_sort(begin, end, by_column);
    rows.starts[row] = kept;
    for (const Item* entry = begin; entry != end; ++entry) {
      if (entry != begin && entry->column == items[kept - 1].column) {
        items[kept - 1].re += entry->re;
        items[kept - 1].im += entry->im;
      } else {
        items[kept++] = *entry;
      }
    }
  }
  rows.starts.back() = kept;
  rows.items.resize(kept);
}

}  // namespace

template <class Real>
HostMatrix<Real> parse_matrix_market(const std::string& name, std::string_view text,
                                     MatrixLimits limits) {
  const DefaultFloatEnvironment environment;
  if (text.empty()) throw std::runtime_error(name + ": the file is empty");
  const std::string_view byte_order_mark = "\xEF\xBB\xBF";
  TextLines lines(name, text.substr(text.substr(0, 3) == byte_order_mark ? 3 : 0));
  const MatrixHeader header = read_header(lines, limits);
  const TextLines at_sizes = lines;
  const auto triplets = read_triplets<Real>(lines, header);
  if (header.symmetry != Symmetry::general) require_one_of_each_pair(at_sizes, triplets);
  HostMatrix<Real> matrix{header.columns, into_rows(header, triplets)};
  sort_and_sum(matrix.rows);
  const auto entries = static_cast<std::int64_t>(matrix.rows.items.size());
  if (entries > limits.max_entries) {
    at_sizes.fail("the matrix has " + std::to_string(entries) +
                  " entries, more than its offset type can count");
  }
  return matrix;
}

template HostMatrix<float> parse_matrix_market(const std::string&, std::string_view, MatrixLimits);
template HostMatrix<double> parse_matrix_market(const std::string&, std::string_view, MatrixLimits);

}  // namespace lockstep::detail
