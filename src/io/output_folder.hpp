#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/mark.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::io {

/// How a command names the files that it writes for one input: a stem, and then an ending.
struct Naming {
  std::string_view command;
  /// Splits a file's name into its stem and the number of its finger or image; nothing for a name of another form.
  std::optional<std::pair<std::string_view, int>> (*split)(std::string_view name);
  std::string first_ending;  ///< That of the file which any input gives.
};

/// One input's files in an output folder. For one thread at a time.
class Outputs {
 public:
  struct File {
    std::string ending;
    std::vector<std::uint8_t> bytes;  ///< With the command's mark.
  };

  /// Writes files whose marks have `subjects`, and returns their paths. Throws Error, before it writes any, if one
  /// would replace a file that is not the command's own.
  std::vector<std::filesystem::path> write(const std::vector<File>& files, const std::vector<std::string>& subjects);

  /// Removes what an earlier run wrote under this stem, unless it shows one of this run's subjects.
  void remove_stale() const;

 private:
  friend class OutputFolder;
  struct Earlier {
    std::filesystem::path path;
    int number = 0;
  };

  std::string_view command_;
  std::filesystem::path stem_;
  bool overwrite_ = false;
  std::vector<Earlier> earlier_;
  int unmarked_series_ = 0;  ///< Under `overwrite_`: files without a mark were numbered from 1 to this.
  std::set<std::string> subjects_;
};

/// Gives each input a place in a folder, so that no output lands on an input, on another input's result, or on a file
/// that the command did not write.
class OutputFolder {
 public:
  struct ListedInput {
    std::string path;
    std::filesystem::path subfolder;  ///< Where its outputs go, within the folder.
  };

  /// Lists the inputs, without the folder's own content.
  OutputFolder(std::filesystem::path folder, const Inputs& inputs, Naming naming, bool overwrite);

  [[nodiscard]] const std::vector<ListedInput>& inputs() const { return inputs_; }

  /// The input's stem, followed by ~2, ~3, ... where that is taken. Letter case does not set names apart, as on many
  /// file systems. A stem too long to take an ending is cut. Throws Error if its first file could not be written.
  Outputs claim(const ListedInput& input);

 private:
  /// A folder's files that are named as outputs are, by their stems in lower case.
  using Index = std::multimap<std::string, std::filesystem::path>;

  void list(const Inputs& inputs);
  const Index& index_of(const std::filesystem::path& folder);
  [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
  [[nodiscard]] bool is_own(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  Naming naming_;
  bool overwrite_;
  std::vector<ListedInput> inputs_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> identities_;  ///< Of the inputs: device and inode, sorted.
  std::map<std::filesystem::path, Index> indices_;
  std::map<std::string, int> claims_;
};

/// Takes `prefix` and a number from 1, without leading zeros, off the end of `name`.
std::optional<int> take_number_off(std::string_view& name, std::string_view prefix);

/// Takes `ending` off `name`, if it is there.
bool take_off(std::string_view& name, std::string_view ending);

}  // namespace ridgeq::io
