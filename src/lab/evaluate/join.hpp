#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/evaluate/comparisons.hpp"
#include "lab/evaluate/quality_table.hpp"

namespace ridgeq::evaluate {

/// The name of the folder that a file lies in, which names its set.
std::string folder_name_of(const std::string& path);

/// Finds a quality table's rows by the names that comparisons use.
class FileIndex {
 public:
  /// Throws Error where a finger has two different scores.
  explicit FileIndex(const QualityTable& table);

  /// Each sample's row, if it has one. Throws Error for a name that fits several paths.
  std::vector<std::optional<std::uint32_t>> join(const Comparisons& set, Notes& notes) const;

  /// Whether some file lies in a folder of that name.
  [[nodiscard]] bool has_folder(const std::string& name) const;

 private:
  /// A path written backwards, so that paths that end alike sort together.
  struct Key {
    std::string backwards;
    std::uint32_t row = 0;
  };

  struct Found {
    std::span<const Key> rows;  ///< Of one file: one for each finger.
    bool folders_differ = false;
  };

  [[nodiscard]] Found find(std::span<const Key> keys, std::string_view name, const Comparisons& set,
                           const std::string& folder) const;

  const QualityTable& table_;
  std::vector<Key> by_path_;
  std::vector<Key> by_stem_;
};

}  // namespace ridgeq::evaluate
