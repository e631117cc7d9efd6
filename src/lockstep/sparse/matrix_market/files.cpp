#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <random>
#include <stdexcept>

#include <lockstep/sparse/matrix_market/host_matrix.hpp>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

void require(bool succeeded, const std::string& path) {
  if (!succeeded) throw std::runtime_error(path + ": " + std::strerror(errno));
}

void write_and_close(File file, const std::string& path, std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), file.get()) == text.size(), path);
  require(std::fclose(file.release()) == 0, path);
}

File open(const fs::path& where, const char* mode, const std::string& path) {
  File file(std::fopen(where.c_str(), mode));
  require(file != nullptr, path);
  return file;
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file = open(path, "rb", path);
  std::error_code is_stream;
  const std::uintmax_t size = fs::file_size(path, is_stream);
  std::string text;
  for (std::size_t filled = 0, more = is_stream ? 65536 : size + 1;; more = filled) {
    text.resize(filled + more);
    filled += std::fread(text.data() + filled, 1, more, file.get());
    require(std::ferror(file.get()) == 0, path);
    if (filled == text.size()) continue;
    text.resize(filled);
    return text;
  }
}

void write_file(const std::string& path, std::string_view text) {
  std::error_code absent;
  const fs::file_status old = fs::status(path, absent);
  // A pipe or a device must not be replaced.
  if (fs::exists(old) && !fs::is_regular_file(old))
    return write_and_close(open(path, "wb", path), path, text);
  // Neither must a file that the caller may not write.
  if (fs::exists(old)) open(path, "r+b", path);

  const fs::path target = fs::weakly_canonical(path);
  const fs::path draft =
      target.parent_path() / (".lockstep" + std::to_string(std::random_device()()));
  File file = open(draft, "wbx", path);
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    write_and_close(std::move(file), path, text);
    fs::rename(draft, target);
  } catch (...) {
    fs::remove(draft, absent);
    throw;
  }
}

}  // namespace lockstep::detail
