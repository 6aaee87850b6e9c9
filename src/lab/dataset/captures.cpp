#include "lab/dataset/captures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/listing.hpp"
#include "io/mark.hpp"
#include "io/parallel.hpp"
#include "io/text.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::dataset {
namespace {

namespace fs = std::filesystem;

// A mask has two edges in a row of some hundred pixels. A binarised print has one every few pixels.
constexpr double kMostEdgesInMask = 0.02;

/// The layout that `ridgeq synth` writes: truth/WHAT/FILE, beside a table.
bool is_ground_truth(const fs::path& file) {
  const fs::path truth = file.parent_path().parent_path();
  std::error_code absent;
  return truth.filename() == "truth" &&
         (exists(truth / "samples.csv", absent) || exists(truth / "fingertips.csv", absent));
}

/// Whether an image has just two grey levels, in large areas.
bool is_mask(const Image& image) {
  if (image.empty() || image.format() != PixelFormat::grey) return false;
  const std::span pixels(image.row(0), image.size());
  std::optional<int> other;
  std::size_t edges = 0;
  for (std::size_t i = 1; i < pixels.size(); ++i) {
    if (pixels[i] == pixels[i - 1]) continue;
    if (!other) other = pixels[i];
    if (pixels[i] != pixels[0] && pixels[i] != other) return false;
    ++edges;
  }
  return other && static_cast<double>(edges) < kMostEdgesInMask * static_cast<double>(pixels.size());
}

bool is_capture(const std::string& path) try {
  if (const std::optional<io::Mark> mark = io::mark_of(path)) return mark->is_capture;
  if (is_ground_truth(path)) return false;
  const std::vector<std::uint8_t> file = read_file(path);
  if (!file.empty() && file[0] == 0xFF) return true;  // No mask is a JPEG or WSQ file, and they take longest to decode.
  bool any = false;
  decode_each(file, {}, [&](const Decoded& image) { any |= !is_mask(image.capture.image); });
  return any;
} catch (const Error&) {
  return true;  // Its reader will give the cause.
}

}  // namespace

std::vector<std::string> list_captures(const Inputs& inputs, int threads, std::vector<std::string>& notes) {
  std::vector<std::string> files = all_files(inputs);
  std::vector<char> wanted(files.size());
  io::parallel_for(threads, files.size(), [&](std::size_t i) { wanted[i] = is_capture(files[i]) ? 1 : 0; });
  if (const auto first = std::ranges::find(wanted, 0); first != wanted.end()) {
    notes.push_back(fmt::format("{} masks and other pictures are left out, such as {}", std::ranges::count(wanted, 0),
                                printable(files[first - wanted.begin()])));
  }
  std::vector<std::string> captures;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (wanted[i] != 0) captures.push_back(std::move(files[i]));
  }
  return captures;
}

}  // namespace ridgeq::dataset
