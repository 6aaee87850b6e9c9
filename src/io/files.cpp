#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <system_error>
#include <utility>

#include "io/hidden_name.hpp"
#include "io/paths.hpp"
#include "io/text.hpp"

namespace ridgeq {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOpenFiles = "/proc/self/fd";

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  const std::string cause = io::cause_and_remedy({errno, std::generic_category()});
  throw Error(fmt::format("cannot {} {}: {}", action, path.empty() ? "standard output" : path.string(), cause));
}

int close_unless_standard(std::FILE* stream) { return stream == stdin || stream == stdout ? 0 : std::fclose(stream); }

/// Where links lead, whether or not a file is there yet; nothing for a name of an open file, such as /dev/stdout.
std::optional<fs::path> behind_links(fs::path path) {
  for (std::error_code absent; fs::is_symlink(path, absent); path = path.parent_path() / fs::read_symlink(path)) {
    if (fs::equivalent(path.parent_path(), kOpenFiles, absent)) return std::nullopt;
  }
  return path;
}

}  // namespace

std::vector<std::uint8_t> read_file(const std::string& path, std::uintmax_t limit) try {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"),
                                                               close_unless_standard);
  struct stat status {};
  if (!stream || fstat(fileno(stream.get()), &status) != 0) fail("read", path);
  const auto check_size = [&](std::uintmax_t size) {
    if (size > limit)
      throw TooLarge(fmt::format("{} is larger than the limit of {} MiB; shrink or split it", path, limit >> 20));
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
} catch (const std::bad_alloc&) {
  throw TooLarge(fmt::format("there is not enough memory for {}; use fewer threads", path));
}

OutputFile::OutputFile(const fs::path& path)
    : path_(path == "-" ? fs::path() : path), stream_(nullptr, close_unless_standard) {
  if (path_.empty()) {
    stream_.reset(stdout);
    return;
  }
  struct stat earlier {};
  const bool exists = stat(path_.c_str(), &earlier) == 0;
  if (exists ? access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail("write", path_);
  const std::optional<fs::path> target = exists && !S_ISREG(earlier.st_mode) ? std::nullopt : behind_links(path_);
  if (!target) {
    stream_.reset(std::fopen(path_.c_str(), "abe"));  // A device, a pipe or an open file cannot be replaced.
    if (!stream_) fail("write", path_);
    return;
  }
  path_ = *target;
  open_beside();
  if (exists) fchmod(descriptor(), earlier.st_mode & ACCESSPERMS);
}

OutputFile::~OutputFile() = default;

void OutputFile::open_beside() {
  const fs::path folder = path_.parent_path() / ".";
  const int file = access(kOpenFiles, X_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  is_unnamed_ = file >= 0;
  if (is_unnamed_) {
    stream_.reset(fdopen(file, "wb"));
    if (!stream_) throw std::bad_alloc();
    return;
  }
  hidden_ = std::make_unique<io::HiddenName>(folder, [this](const char* name) {
    stream_.reset(std::fopen(name, "wbxe"));
    if (!stream_) fail("write", path_);
  });
}

// A link cannot take the place of an earlier file. The output then gets a hidden name, to be renamed from.
void OutputFile::give_name() {
  const std::string self = fmt::format("{}/{}", kOpenFiles, descriptor());
  const auto link_as = [&](const char* name) {
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
  };
  if (link_as(path_.c_str())) return;
  hidden_ = std::make_unique<io::HiddenName>(path_.parent_path(), [&](const char* name) {
    if (!link_as(name)) fail("write", path_);
  });
}

int OutputFile::descriptor() const { return fileno(stream_.get()); }

void OutputFile::write(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stream_.get()) != 1) fail("write", path_);
}

void OutputFile::write(Bytes bytes) { write({reinterpret_cast<const char*>(bytes.data()), bytes.size()}); }

void OutputFile::commit() {
  if (std::fflush(stream_.get()) != 0) fail("write", path_);
  if (std::exchange(is_unnamed_, false)) give_name();
  if (!hidden_) return;
  const bool is_named = std::fclose(stream_.release()) == 0 && rename(hidden_->c_str(), path_.c_str()) == 0;
  const int cause = errno;
  // If a signal has just removed the hidden file, this waits for the process to end, and no fault is reported.
  hidden_.reset();
  errno = cause;
  if (!is_named) fail("write", path_);
}

void refuse_to_overwrite(const fs::path& output, const fs::path& input) {
  std::error_code absent;
  if (output == "-" || !fs::is_regular_file(output, absent)) return;
  if (fs::equivalent(output, input == "-" ? "/dev/stdin" : input, absent)) {
    throw Error(fmt::format("{} is an input; choose another name for the output", printable(output.native())));
  }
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
