#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "ridgeq/files.hpp"

namespace ridgeq {

namespace io {
class HiddenName;
}

/// Output that appears under its name only when it is complete. An empty path or "-" is standard output.
/// Until then it has no name at all, or a hidden one on file systems that need one, such as NFS and FAT.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  ///< Discards the output unless it was committed.

  void write(std::string_view text);
  void write(Bytes bytes);
  void commit();

  /// For handing the output to another process, in place of write().
  [[nodiscard]] int descriptor() const;

 private:
  void open_beside();
  void give_name();

  std::filesystem::path path_;
  std::unique_ptr<io::HiddenName> hidden_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  bool is_unnamed_ = false;
};

/// For a program's main(): has Ctrl-C and the other signals that would end the process first remove the hidden files of
/// unfinished OutputFiles. Those that the program handles or ignores are left alone. SIGXFSZ becomes a failed write.
void discard_output_on_signals();

/// Throws Error if writing `output` would replace `input`, under any of its names. "-" is standard input or output.
void refuse_to_overwrite(const std::filesystem::path& output, const std::filesystem::path& input);

/// Writes a whole file through OutputFile.
void write_file(const std::filesystem::path& path, Bytes bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace ridgeq
