#include "ridgeq/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

namespace ridgeq {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(fmt::format("cannot {} {}: {}", action, path.empty() ? "standard output" : path.string(), cause));
}

int close_unless_standard(std::FILE* stream) { return stream == stdin ? 0 : std::fclose(stream); }

}  // namespace

std::vector<std::uint8_t> read_file(const std::string& path, std::uintmax_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"),
                                                               close_unless_standard);
  struct stat status {};
  if (!stream || fstat(fileno(stream.get()), &status) != 0) fail("read", path);
  const auto check_size = [&](std::uintmax_t size) {
    if (size > limit) throw TooLarge(fmt::format("{} is larger than the limit of {} MiB", path, limit >> 20));
  };
  check_size(status.st_size);

  // One spare byte lets the first read find the end of a plain file. Pipes give no size, and grow.
  std::vector<std::uint8_t> bytes(status.st_size + 1);
  std::size_t filled = 0;
  while ((filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream.get())) == bytes.size()) {
    check_size(filled);
    bytes.resize(std::min<std::uintmax_t>(2 * filled + 4096, limit + 1));
  }
  if (std::ferror(stream.get()) != 0) fail("read", path);
  bytes.resize(filled);
  return bytes;
}

OutputFile::OutputFile(const fs::path& path) : path_(path == "-" ? fs::path() : path) {
  std::error_code absent;
  const fs::file_status status = fs::status(path_, absent);
  if (path_.empty()) {
    stream_ = stdout;
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    stream_ = std::fopen(path_.c_str(), "wbe");  // A device or a pipe cannot be renamed onto.
  } else {
    if (fs::exists(status)) path_ = fs::canonical(path_);  // Write through a link, not over it.
    temporary_ = path_.parent_path() / fmt::format(".ridgeq-{:08x}.part", std::random_device()());
    stream_ = std::fopen(temporary_.c_str(), "wbxe");
    if (stream_ != nullptr && fs::exists(status)) fs::permissions(temporary_, status.permissions(), absent);
  }
  if (stream_ == nullptr) fail("write", path_);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail("write", path_);
}

void OutputFile::write(Bytes bytes) { write({reinterpret_cast<const char*>(bytes.data()), bytes.size()}); }

void OutputFile::commit() {
  if (std::fflush(stream_) != 0) fail("write", path_);
  if (temporary_.empty()) return;
  if (std::fclose(std::exchange(stream_, nullptr)) != 0 || rename(temporary_.c_str(), path_.c_str()) != 0) {
    fail("write", path_);
  }
  temporary_.clear();
}

void write_file(const fs::path& path, Bytes bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::string_view text) {
  write_file(path, Bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

}  // namespace ridgeq
