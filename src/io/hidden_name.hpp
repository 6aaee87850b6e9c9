#pragma once

#include <filesystem>
#include <functional>
#include "io/files.hpp"

namespace ridgeq::io {

/// A name for a file that is not yet where it belongs. What has the name is removed with this object, or before that by
/// the handlers of discard_output_on_signals().
class HiddenName {
 public:
  /// Calls `create` with a new name in `folder`. No signal ends the process between that and the name's being known.
  HiddenName(const std::filesystem::path& folder, const std::function<void(const char*)>& create);
  HiddenName(const HiddenName&) = delete;
  HiddenName& operator=(const HiddenName&) = delete;
  ~HiddenName();

  [[nodiscard]] const char* c_str() const { return path_.c_str(); }

 private:
  std::filesystem::path path_;
};

}  // namespace ridgeq::io
