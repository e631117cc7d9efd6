// Any text is refused with its line, or gives a valid matrix that survives being written and read.
#include <cstdlib>
#include <stdexcept>

#include <lockstep/sparse/matrix_market/host_matrix.hpp>

namespace {

using namespace lockstep::detail;

void require(bool condition) {
  if (!condition) std::abort();
}

template <class Real>
void check(std::string_view text, MatrixLimits limits) {
  HostMatrix<Real> a;
  try {
    a = parse_matrix_market<Real>("name", text, limits);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    return require(text.empty() ||
                   (message.rfind("name:", 0) == 0 && message[5] >= '1' && message[5] <= '9'));
  }
  require(a.rows.starts.front() == 0 && a.rows.starts.back() == a.rows.items.size());
  for (std::int64_t row = 0; row < a.rows.count(); ++row) {
    std::int64_t before = -1;
    a.rows.for_each(row, [&](const auto& entry) {
      require(before < entry.column && entry.column < a.columns);
      before = entry.column;
    });
  }
  const std::string written = format_matrix_market(a, limits.is_complex);
  require(format_matrix_market(parse_matrix_market<Real>("name", written, limits),
                               limits.is_complex) == written);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  // Larger sizes would only spend the time on empty rows.
  check<double>(text, {2000, 1 << 20, true});
  check<float>(text, {127, 9, false});
  return 0;
}
