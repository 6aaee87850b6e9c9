#include "nfiq2/tool/file_scorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "io/text.hpp"
#include "nfiq2/tool/resolution.hpp"
#include "nfiq2/tool/sources.hpp"

// Scripts match on the error messages and wait for the questions' endings, so those are NIST's.

namespace ridgeq::nfiq2 {
namespace {

constexpr int kLastSingleFinger = 12;
constexpr std::size_t kShortestFile = 6;

Result failure(std::string message) { return {.score = {}, .error = std::move(message)}; }

/// A file's bytes, or why there are none.
struct Opened {
  std::vector<std::uint8_t> bytes{};
  std::string error{};
};

bool is_slap(const Decoded& image) { return image.capture.position > kLastSingleFinger; }

Opened open_file(const std::string& path) {
  std::vector<std::uint8_t> bytes;
  try {
    bytes = read_file(path);
  } catch (const Error& error) {
    if (is_record_store(path)) return {.error = fmt::format("Error: Could not open RecordStore: {}", kNoRecordStores)};
    if (is_folder(path)) return {};
    std::error_code ignored;
    const bool is_missing = std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
    return {.error = fmt::format("Error: Could not obtain data from path : {}",
                                 is_missing ? "ObjectDoesNotExist" : error.what())};
  }
  if (bytes.size() < kShortestFile) return {.error = "Error: Could not determine FileType"};

  return {std::move(bytes)};
}

bool starts_as_nists_tool_expects(Bytes file) {
  const std::string_view start(reinterpret_cast<const char*>(file.data()), std::min(kShortestFile, file.size()));
  return start == "1.001:" || start.starts_with("1.01:");
}

/// Why NIST's tool would not look at the image at all; or nothing.
std::string fault_of(const Decoded& image) {
  if (is_slap(image)) return "Error: Invalid FingerPosition for NFIQ2 (not 0-12)";
  if (image.status == DecodeStatus::ok) return {};
  return "Error: Could not open image : " +
         (image.message == kUnknownFormat ? "StrategyError: Could not determine compression algorithm" : image.message);
}

}  // namespace

Summary FileScorer::score(const std::string& path, const Write& write) const {
  if (options_.debug) write(debug_line("Reading " + path));
  const Opened file = open_file(path);
  const bool is_ansi_nist = starts_as_nists_tool_expects(file.bytes);
  if (mode_ == Mode::bare && is_ansi_nist) write(format_.header());
  Summary summary;
  const auto refuse = [&](const std::string& error) {
    write(format_.csv({.name = path, .result = failure(error)}));
    ++summary.failed;
  };
  if (!file.error.empty()) refuse(file.error);
  if (file.bytes.empty()) return summary;

  const auto write_row = [&](const Decoded& image) {
    const Capture& capture = image.capture;
    Row row{.name = path, .position = capture.position.value_or(0)};
    if (capture.origin.record != RecordType::none) row.name += fmt::format("_{}", row.position);
    const std::string fault = fault_of(image);
    row.result = fault.empty() ? score_image(capture, row) : failure(fault);
    if (options_.debug && fault.empty()) {
      write(debug_line(fmt::format("{}: {}x{} pixels, {} channel(s) of {} bits, {} PPI", row.name,
                                   capture.image.width(), capture.image.height(), capture.origin.channels,
                                   capture.origin.bits, resolution_of(capture.origin).horizontal)));
    }
    write(mode_ == Mode::bare && fault.empty() ? RowFormat::bare(row) : format_.csv(row));
    ++(row.result.score ? summary.scored : summary.failed);
  };
  bool is_first = true;
  decode_each(file.bytes, {.colour = DecodeOptions::Colour::nfiq2}, [&](const Decoded& image) {
    if (std::exchange(is_first, false)) {
      if (is_ansi_nist && !image.capture.from_record)
        return refuse("Error AN2K Record could not be opened : " + image.message);
      // NIST's tool gives the slaps' rows first. A limit of no pixels lists a record's images without decoding any.
      const auto write_if_slap = [&](const Decoded& listed) { is_slap(listed) ? write_row(listed) : void(); };
      if (image.capture.from_record)
        decode_each(file.bytes, {.colour = DecodeOptions::Colour::nfiq2, .max_pixels = 0}, write_if_slap);
    }
    if (!is_slap(image)) write_row(image);
  });
  return summary;
}

bool FileScorer::consents(const std::string& question) const {
  return options_.force || (may_ask() && options_.ask && options_.ask(question));
}

Result FileScorer::score_image(const Capture& capture, Row& row) const {
  const auto declined = [this](const char* when_asked, const std::string& in_list) {
    return failure(may_ask() ? when_asked : in_list);
  };
  if (capture.origin.converted()) {
    if (!consents(
            "This Image is not 8 bit or 1 bit grayscale. Would you like to quantize/convert this image to 8 bit color "
            "and depth?")) {
      return declined("Error: User chose not to quantize image",
                      "Error: image is not 8 bit or 1 bitdepth and/or color");
    }
    row.quantized = true;
  }

  const StatedResolution resolution = resolution_of(capture.origin);
  row.record_disagrees = resolution.record_disagrees;
  const int ppi = resolution.horizontal == kRequiredPpi ? resolution.vertical : resolution.horizontal;
  const auto about_resolution = [&](std::string_view rest) {
    return fmt::format("The resolution of \"{}\" was parsed as {} PPI, {}", printable(row.name), ppi, rest);
  };
  const bool is_500 =
      ppi == kRequiredPpi ||
      (resolution.horizontal == kUnstatedPpi &&
       consents(about_resolution(
           "which is sometimes used to indicate that resolution information was not recorded. NFIQ 2 only supports 500 "
           "PPI images. This application can resample images, but doing so introduces error.\nAssume this image was "
           "actually captured at 500 PPI?")));
  Image resampled;
  if (!is_500) {
    if (!consents(about_resolution("not 500 PPI, as required for NFIQ 2. Would you like to introduce error and "
                                   "re-sample this image to 500 PPI?"))) {
      return declined("Error: User chose not to re-sample image",
                      fmt::format("Error: Image is {} PPI, not 500 PPI", ppi));
    }
    row.resampled = true;
    try {
      resampled = to_required_ppi(capture.image.view(), resolution);
    } catch (const Error& error) {
      return failure(fmt::format("NFIR resample error: {}", error.what()));
    }
  }

  Result result = scorer_.score((row.resampled ? resampled : capture.image).view());
  if (result.score) return result;
  return failure(fmt::format("Error: NFIQ2 compute{}QualityScore returned an error code: {}",
                             scorer_.edition() == "2.2" ? "" : "Unified", result.error));
}

}  // namespace ridgeq::nfiq2
