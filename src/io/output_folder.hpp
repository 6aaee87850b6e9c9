#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>

namespace ridgeq::io {

/// Names the images that a job writes into a folder, so that none lands on an input or on another input's result.
class OutputFolder {
 public:
  /// Each output's name is a stem, then `separator`, then whatever the job likes.
  struct Naming {
    char separator = '-';
    /// Changes a stem that could be taken for another stem with one of the job's endings.
    std::string (*set_apart)(const std::string& stem) = nullptr;
  };

  /// Creates the folder.
  OutputFolder(std::filesystem::path folder, std::span<const std::string> inputs, Naming naming);

  /// The folder and the input's stem, followed by ~2, ~3, ... where that is taken. Letter case does not set names
  /// apart, as on many file systems. A stem too long to take an ending is cut.
  std::string claim(const std::string& input);

 private:
  [[nodiscard]] bool could_hit_an_input(const std::string& stem) const;

  std::filesystem::path folder_;
  Naming naming_;
  std::set<std::string> inputs_inside_;
  std::map<std::string, int> claims_;
};

}  // namespace ridgeq::io
