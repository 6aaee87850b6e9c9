#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/error.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq {

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;

/// A file's bytes; "-" is standard input. Throws Error with the cause, or TooLarge before reading.
std::vector<std::uint8_t> read_file(const std::string& path, std::uintmax_t limit = kMaxFileBytes);

/// Output that appears under its name only when it is complete. An empty path or "-" is standard output.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  ///< Discards the output unless it was committed.

  void write(std::string_view text);
  void write(Bytes bytes);
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
};

/// Writes a whole file through OutputFile.
void write_file(const std::filesystem::path& path, Bytes bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

/// Gives one path a call, then nothing.
using PathSource = std::function<std::optional<std::string>()>;

struct Inputs {
  std::vector<std::string> paths;  ///< Files, folders, or "-" for standard input.
  std::vector<std::string> lists;  ///< Files that name one path a line.
  bool recursive = false;
  std::filesystem::path output;  ///< A file that the job will write. Meeting it among the inputs throws Error.
};

/// The files of `inputs` in order. A folder gives its image files, sorted by name. Lists are read as they are needed.
/// A path that cannot be read is passed on, so that its reader reports why.
PathSource list_files(Inputs inputs);

/// All that list_files() gives.
std::vector<std::string> all_files(Inputs inputs);

/// How many paths list_files() gives, or 0 where a list can be read only once.
std::size_t count_files(const Inputs& inputs);

}  // namespace ridgeq
