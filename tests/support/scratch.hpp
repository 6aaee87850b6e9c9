#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "io/files.hpp"

namespace ridgeq::test {

/// A new folder that is removed with the object.
class Scratch {
 public:
  Scratch() {
    std::string pattern = testing::TempDir() + "ridgeq-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name = {}) const { return folder_ / name; }

  /// Writes a file, and any folders above it, and returns its path.
  std::string write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, text);
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

/// The message of the Error that `action` throws.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace ridgeq::test
