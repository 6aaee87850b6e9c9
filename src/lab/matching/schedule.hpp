#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ridgeq/lab/match.hpp"

namespace ridgeq::match {

/// Which files are to be compared with which, in the order of the output.
class Schedule {
 public:
  struct ScheduledFile {
    std::string name;  ///< As the output calls it.
    std::string path;
    std::string in_folder{};                ///< Its path within the folder of probes or of references.
    std::optional<std::uint32_t> finger{};  ///< The same for mates.
  };

  struct ScheduledPair {
    std::uint32_t probe = 0;
    std::uint32_t reference = 0;
    std::optional<bool> mated;  ///< Empty where neither the table of pairs nor the names tell.
  };

  /// Throws Error for a missing folder, a bad table, nothing to compare, or an output that is one of the inputs.
  Schedule(const Options& options, std::vector<std::string>& notes);

  [[nodiscard]] const std::vector<ScheduledFile>& files() const { return files_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The next entries, at most `count`; none at the end.
  std::vector<ScheduledPair> take(std::size_t count);

 private:
  void read_pairs(const Options& options);
  void pair_all(const Options& options, std::vector<std::string>& notes);
  void tell_fingers(const Options& options, std::vector<std::string>& notes);

  std::vector<ScheduledFile> files_;
  std::vector<ScheduledPair> listed_;
  std::uint32_t first_reference_ = 0;
  std::size_t size_ = 0;
  std::size_t taken_ = 0;
  ScheduledPair last_;
};

}  // namespace ridgeq::match
