#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ridgeq::io {

/// The lines of a text file, read as they are needed. Lines end in LF, CR LF or CR. The bytes pass unchanged, unless
/// a byte-order mark says that they are UTF-16. Throws Error with the file's name and the cause.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

  explicit LineReader(const std::string& path);  ///< "-" is standard input.
  LineReader(LineReader&&) noexcept;
  LineReader& operator=(LineReader&&) noexcept;
  ~LineReader();

  /// The next line without its end, valid until the next call.
  std::optional<std::string_view> next();

  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Throws Error for the current line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  class Source;

  bool read_more();

  std::string name_;
  std::unique_ptr<Source> source_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t line_number_ = 0;
  bool after_return_ = false;
};

}  // namespace ridgeq::io
