#include "io/mark.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <sstream>

#include "io/paths.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {
namespace {

constexpr std::size_t kFarthestMark = 512;
constexpr std::string_view kOpening = "ridgeq-output ";
constexpr char kClosing = '.';
// The cases of its letters make it ancillary, private and unsafe to copy: an editor that changes the pixels drops it.
constexpr std::string_view kPngChunk = "riDQ";

std::string big_endian(std::size_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

/// Where a format has its mark: after the header, which other programs expect first.
struct MarkPlace {
  std::size_t offset = 0;
  std::string before;  ///< The bytes between there and the text.
};

std::optional<MarkPlace> place_in(std::string_view file, std::size_t text_size) {
  if (file.starts_with("\x89PNG")) return MarkPlace{33, big_endian(text_size, 4).append(kPngChunk)};
  if (file.starts_with("<svg")) return MarkPlace{4, " data-mark=\""};
  const bool is_wsq = file.starts_with("\xFF\xA0");
  if (file.size() < 6 || !(is_wsq || file.starts_with("\xFF\xD8"))) return std::nullopt;
  const std::size_t first_segment = static_cast<std::uint8_t>(file[4]) << 8 | static_cast<std::uint8_t>(file[5]);
  return MarkPlace{4 + first_segment, (is_wsq ? "\xFF\xA8" : "\xFF\xFE") + big_endian(text_size + 2, 2)};
}

}  // namespace

std::vector<std::uint8_t> marked(Bytes file, const Mark& mark) {
  const std::string_view start(reinterpret_cast<const char*>(file.data()), file.size());
  const std::string text = fmt::format("{}{} {} {}{}", kOpening, mark.command, mark.is_capture ? "capture" : "picture",
                                       mark.subject, kClosing);
  const MarkPlace place = place_in(start, text.size()).value();
  std::string added = place.before + text;
  if (start.starts_with("<svg")) added += '"';
  if (start.starts_with("\x89PNG")) added += big_endian(libdeflate_crc32(0, &added[4], added.size() - 4), 4);
  std::vector<std::uint8_t> result(file.begin(), file.end());
  result.insert(result.begin() + static_cast<std::ptrdiff_t>(place.offset), added.begin(), added.end());
  return result;
}

std::optional<Mark> mark_of(const std::filesystem::path& file) {
  const std::string start = start_of(file, kFarthestMark);
  const std::size_t opening = start.find(kOpening), closing = start.find(kClosing, opening);
  if (closing == std::string::npos) return std::nullopt;
  // Text that a converter has carried over, as from a comment, stands elsewhere.
  const std::optional<MarkPlace> place = place_in(start, closing + 1 - opening);
  if (!place || place->offset + place->before.size() != opening ||
      start.compare(place->offset, place->before.size(), place->before) != 0) {
    return std::nullopt;
  }
  Mark mark;
  std::string kind;
  std::istringstream(start.substr(opening, closing - opening).erase(0, kOpening.size())) >> mark.command >> kind >>
      mark.subject;
  mark.is_capture = kind == "capture";
  return mark;
}

void refuse_to_replace(const std::filesystem::path& path, std::string_view command) {
  std::error_code absent;
  if (!exists(symlink_status(path, absent))) return;
  if (const std::optional<Mark> mark = mark_of(path); mark && mark->command == command) return;
  throw Error(fmt::format(
      "{} would be overwritten, but is no output of `ridgeq {}`; choose another folder, or give --overwrite",
      printable(path.native()), command));
}

}  // namespace ridgeq::io
