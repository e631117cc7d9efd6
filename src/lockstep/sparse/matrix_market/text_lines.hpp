// Walks a text file by lines and blank-separated fields, and reports faults by file and line.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lockstep::detail {

class TextLines {
 public:
  TextLines(std::string path, std::string_view text) : path_(std::move(path)), rest_(text) {}

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(path_ + ":" + std::to_string(std::max<std::int64_t>(number_, 1)) +
                             ": " + cause);
  }

  std::int64_t bytes_left() const { return static_cast<std::int64_t>(rest_.size()); }

  /// Moves to the next line that is not blank.
  bool next_line() {
    while (!rest_.empty()) {
      std::size_t length = 0;
      while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
      line_ = rest_.substr(0, length);
      rest_.remove_prefix(
          std::min(rest_.size(), length + (rest_.substr(length, 2) == "\r\n" ? 2 : 1)));
      ++number_;
      if (!at_end_of_line()) return true;
    }
    return false;
  }

  /// Moves to the next line that is not a comment either.
  bool next_data_line() {
    while (next_line()) {
      if (line_.front() != '%') return true;
    }
    return false;
  }

  /// Only a comment may follow.
  void finish_line() {
    if (at_end_of_line() || line_.front() == '%') return;
    fail("unexpected " + quote(field("")) + " at the end of the line");
  }

  bool at_end_of_line() {
    while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
    return line_.empty();
  }

  std::string_view field(const char* what) {
    if (at_end_of_line()) fail(std::string("the line ends before ") + what);
    std::size_t length = 0;
    while (length < line_.size() && !is_blank(line_[length])) ++length;
    const std::string_view result = line_.substr(0, length);
    line_.remove_prefix(length);
    return result;
  }

  std::int64_t integer(const char* what) {
    std::int64_t value = 0;
    if (take_plain(value)) return value;
    const std::string_view text = field(what);
    const std::errc error = convert(text, value);
    if (error != std::errc{}) {
      fail(
          what + (" is " + quote(text)) +
          (error == std::errc::invalid_argument ? ", not a whole number" : ", which is too large"));
    }
    return value;
  }

  /// Correctly rounded, in any locale.
  template <class Real>
  Real real(const char* what) {
    Real value = 0;
    if (take_plain(value)) return value;
    const std::string_view text = field(what);
    std::string spelled(text);
    std::replace_if(
        spelled.begin(), spelled.end(), [](char c) { return c == 'D' || c == 'd'; }, 'e');
    const std::errc error = convert(spelled, value);
    if (error == std::errc{}) return value;
    if (error == std::errc::invalid_argument) {
      const bool has_comma = text.find(',') != std::string_view::npos;
      fail(what + (" is " + quote(text)) +
           (has_comma ? ", which has a comma; write a decimal point and no separators"
                      : ", not a number"));
    }
    long double wide = 0;
    if (convert(spelled, wide) != std::errc{} || std::fabs(wide) > 1) {
      fail(what + (" is " + quote(text)) + ", beyond the range of the matrix's scalar type");
    }
    return static_cast<Real>(wide);
  }

  static std::string quote(std::string_view text) {
    std::string shown(text.substr(0, 40));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    const bool is_ascii =
        std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
    return "'" + shown + "'" +
           (is_ascii ? ""
                     : " (with a character that is not ASCII, such as a no-break space or a "
                       "typographic minus)");
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t'; }

  /// The usual case, in one pass.
  template <class T>
  bool take_plain(T& value) {
    if (at_end_of_line()) return false;
    const char* end = line_.data() + line_.size();
    const auto result = std::from_chars(line_.data(), end, value);
    if (result.ec != std::errc{} || (result.ptr != end && !is_blank(*result.ptr))) return false;
    line_.remove_prefix(result.ptr - line_.data());
    return true;
  }

  template <class T>
  static std::errc convert(std::string_view text, T& value) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ptr == end ? result.ec : std::errc::invalid_argument;
  }

  std::string path_;
  std::string_view rest_;
  std::string_view line_;
  std::int64_t number_ = 0;
};

}  // namespace lockstep::detail
