#include "nfiq2/minutiae/extract.hpp"

#include <algorithm>

#include "nfiq2/minutiae/stages.hpp"

namespace ridgeq::minutiae {
namespace {

constexpr int kWidestPrint = 800;
constexpr int kTallestPrint = 1000;
constexpr int kWindowWidth = 384;
constexpr int kWindowHeight = 600;
constexpr std::size_t kFewest = 6;
constexpr std::size_t kMost = 255;

std::vector<Detection> detect(GreyView print, Detail detail) {
  const Raster reduced = reduced_image(print);
  const Cells mask = foreground_mask(ridge_energy(reduced));
  const Raster enhanced = enhanced_image(reduced);
  const Plane<Normal> orientation = orientation_field(ridge_energy(enhanced), mask);
  const Raster phase = phase_image(enhanced, orientation);
  std::vector<Detection> found = detections(phase, candidates(phase));
  if (detail == Detail::full) {
    for (Detection& detection : found) detection.angle = refined_angle(phase, detection);
  }
  return found;
}

/// Equals stay in row-major order.
void rank(std::vector<Detection>& found) { std::ranges::stable_sort(found, std::greater{}, &Detection::strength); }

Minutia placed(const Detection& detection, int x, int y) {
  return {x, y, (64 - detection.angle) & 255, std::min((detection.strength + 1) / 2, 100), detection.type};
}

/// The part of one side that NFIQ 2 searches, and its way back to the print's pixels, by way of 423 ppi.
struct SearchWindow {
  SearchWindow(int side, int most, int shift)
      : length(std::min(side / 6 * 6, most)),
        start(side / 6 * 6 > most ? (side - most) / 2 : 0),
        offset(shift + (side / 6 * 6 - length) / 3) {}

  [[nodiscard]] int to_print(int reduced) const {
    return (197 * (127 * reduced / 100 + 127 * offset / 100) + 83) / 167;
  }

  int length;
  int start;
  int offset;
};

}  // namespace

std::vector<Minutia> extract(GreyView print, Detail detail) {
  if (print.width > kWidestPrint || print.height > kTallestPrint) return {};
  const SearchWindow across(std::max(print.width, kSmallestSide), kWindowWidth, 1);
  const SearchWindow down(std::max(print.height, kSmallestSide), kWindowHeight, 6);
  const Box window{across.start, down.start, std::min(across.length, print.width), std::min(down.length, print.height)};
  std::vector<Detection> found = detect(print.crop(window), detail);

  for (Detection& detection : found) detection.strength %= 256;  // NFIQ 2 keeps it in a byte.
  std::erase_if(found, [](const Detection& detection) { return detection.strength == 0; });
  if (found.size() < kFewest) return {};
  rank(found);
  found.resize(std::min(found.size(), kMost));

  std::vector<Minutia> minutiae;
  minutiae.reserve(found.size());
  for (const Detection& detection : found)
    minutiae.push_back(placed(detection, across.to_print(detection.x), down.to_print(detection.y)));
  return minutiae;
}

std::vector<Minutia> extract_whole(GreyView print) {
  std::vector<Detection> found = detect(print, Detail::full);
  rank(found);
  std::vector<Minutia> minutiae;
  for (const Detection& detection : found) {
    // Reduced pixel i is centred on 1.5 i + 0.25.
    const int x = (3 * detection.x + 1) / 2;
    const int y = (3 * (detection.y + kPhaseShift) + 1) / 2;
    if (x < print.width && y < print.height) minutiae.push_back(placed(detection, x, y));
  }
  return minutiae;
}

}  // namespace ridgeq::minutiae
