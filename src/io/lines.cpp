#include "io/lines.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <utility>

#include "io/paths.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

}  // namespace

/// A file's text in chunks. A pipe's chunks are passed on as they come, so that its reader need not wait for more.
class LineReader::Source {
 public:
  Source(const std::string& path, std::string name)
      : name_(std::move(name)), file_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (file_ < 0) fail();
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() {
    if (file_ != STDIN_FILENO) close(file_);
    if (utf16_) iconv_close(*utf16_);
  }

  /// False at the end of the file.
  bool append_to(std::string& text) {
    if (!read_chunk()) {
      if (!bytes_.empty()) fail("it ends in the middle of a UTF-16 character; save it again, as UTF-8");
      return false;
    }
    if (!std::exchange(started_, true)) take_mark();
    if (utf16_) {
      decode_into(text);
    } else {
      text += bytes_;
      bytes_.clear();
    }
    return true;
  }

 private:
  [[noreturn]] void fail(const std::string& cause = cause_and_remedy({errno, std::generic_category()})) const {
    throw Error(fmt::format("cannot read {}: {}", name_, cause));
  }

  bool read_chunk() {
    if (ended_) return false;
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + kChunkBytes);
    ssize_t count = 0;
    while ((count = read(file_, bytes_.data() + kept, kChunkBytes)) < 0) {
      if (errno != EINTR) fail();
    }
    bytes_.resize(kept + count);
    ended_ = count == 0;
    return !ended_;
  }

  void take_mark() {
    if (!bytes_.starts_with("\xFF\xFE") && !bytes_.starts_with("\xFE\xFF")) return;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) fail();
    utf16_ = converter;
  }

  void decode_into(std::string& text) {
    char* in = bytes_.data();
    std::size_t in_left = bytes_.size();
    std::size_t out_left = 2 * in_left;
    text.resize(text.size() + out_left);
    char* out = text.data() + text.size() - out_left;
    if (iconv(*utf16_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno != EINVAL) {
      fail("it is not valid UTF-16; save it as UTF-8");
    }
    text.resize(text.size() - out_left);
    bytes_.erase(0, bytes_.size() - in_left);
  }

  std::string name_;
  int file_;
  std::string bytes_;
  std::optional<iconv_t> utf16_;
  bool started_ = false;
  bool ended_ = false;
};

LineReader::LineReader(const std::string& path)
    : name_(path == "-" ? "standard input" : printable(path)), source_(std::make_unique<Source>(path, name_)) {}
LineReader::LineReader(LineReader&&) noexcept = default;
LineReader& LineReader::operator=(LineReader&&) noexcept = default;
LineReader::~LineReader() = default;

bool LineReader::read_more() {
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = buffer_.size();
  if (kept > kMaxLineBytes) {
    ++line_number_;
    fail(fmt::format("the line is longer than the limit of {} MiB; save the file as CSV or text, a row a line",
                     kMaxLineBytes >> 20));
  }
  const bool more = source_->append_to(buffer_);
  if (buffer_.find('\0', kept) != std::string::npos) {
    throw Error(fmt::format("{} is not plain text; save it as CSV or text, in UTF-8", name_));
  }
  return more;
}

std::optional<std::string_view> LineReader::next() {
  std::size_t length = 0;
  for (bool more = true;; more = read_more()) {
    if (start_ < buffer_.size() && std::exchange(after_return_, false) && buffer_[start_] == '\n') ++start_;
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    length =
        std::find_if(rest.begin() + length, rest.end(), [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
    if (length == rest.size() && more) continue;
    if (rest.empty()) return std::nullopt;
    after_return_ = rest.substr(length).starts_with('\r');
    start_ += std::min(length + 1, rest.size());
    ++line_number_;
    // On any line, since files that were joined keep their marks.
    const std::string_view line = rest.substr(0, length);
    return line.starts_with(kUtf8Mark) ? line.substr(kUtf8Mark.size()) : line;
  }
}

void LineReader::fail(std::string_view cause) const {
  throw Error(fmt::format("{}, line {}: {}", name_, line_number_, cause));
}

}  // namespace ridgeq::io
