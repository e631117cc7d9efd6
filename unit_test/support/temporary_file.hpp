// A file that no other process or thread uses, and that lasts as long as the object.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <fstream>
#include <string>

namespace test {

class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& text) {
    std::ofstream(path_, std::ios::binary) << text;
  }
  ~TemporaryFile() { std::remove(path_.c_str()); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const std::string& path() const { return path_; }

 private:
  static inline std::atomic<int> made{0};
  std::string path_ = testing::TempDir() + "lockstep_" + std::to_string(getpid()) + "_" +
                      std::to_string(made++) + ".mtx";
};

}  // namespace test
