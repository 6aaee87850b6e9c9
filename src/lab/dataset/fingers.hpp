#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/lab/subjects.hpp"

namespace ridgeq::dataset {

/// Which captures are of one finger, as their paths tell.
struct Fingers {
  /// For each path, a number that its mates share; nothing for a name that is not FINGER_CAPTURE.ext.
  std::vector<std::optional<std::uint32_t>> numbers;
  std::string note;  ///< Says that folders were taken for people, where that was not asked for.
};

Fingers tell_fingers(std::span<const std::string_view> paths, std::optional<Subjects> subjects);

}  // namespace ridgeq::dataset
