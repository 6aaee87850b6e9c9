#include <array>
#include <bit>
#include <optional>

#include <opencv2/imgproc.hpp>
#include "core/image/filters.hpp"
#include "core/image/smooth_along.hpp"
#include "lab/matching/plain/plain.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::match::plain {
namespace {

constexpr int kShortestLine = 9;  // In pixels. A shorter one is a spur or a speck.
constexpr float kWidestGap = 13;
constexpr double kLeastDeviation = 3;  // In grey levels.
constexpr double kLeastShareOfTypical = 0.25;

/// Clockwise from the one above.
using Neighbours = std::array<int, 8>;

Neighbours neighbours_in(const cv::Mat1b& picture) {
  const int row = picture.cols;
  return {-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1};
}

std::uint8_t ring_of(const std::uint8_t* pixel, const Neighbours& neighbours) {
  unsigned ring = 0;
  for (int i = 0; i < 8; ++i) ring |= (pixel[neighbours[i]] & 1U) << i;
  return static_cast<std::uint8_t>(ring);
}

/// How many lines leave a pixel with these neighbours.
int branches(std::uint8_t ring) { return std::popcount(static_cast<std::uint8_t>(ring & ~std::rotl(ring, 1))); }

/// Zhang and Suen's rule, with Lü and Wang's limit of three, which keeps diagonal lines.
bool is_peeled(std::uint8_t ring, int pass) {
  const auto all = [&](int mask) { return (ring & mask) == mask; };
  const bool inner = pass % 2 == 0 ? all(0b0010101) || all(0b1010100) : all(0b1000101) || all(0b1010001);
  return !inner && branches(ring) == 1 && std::popcount(ring) >= 3 && std::popcount(ring) <= 6;
}

/// Returns the pixels that remain. The picture's outermost ones are cleared.
std::vector<std::uint8_t*> thin(cv::Mat1b& picture) {
  constexpr int kPasses = 10;
  static const auto kPeeled = [] {
    std::array<bool, 512> table{};
    for (int i = 0; i < 512; ++i) table[i] = is_peeled(i % 256, i / 256);
    return table;
  }();
  cv::rectangle(picture, {{}, picture.size()}, 0);
  const Neighbours neighbours = neighbours_in(picture);
  std::vector<std::uint8_t*> pixels;
  for (std::uint8_t* pixel = picture.data; pixel != picture.dataend; ++pixel) {
    if (*pixel != 0) pixels.push_back(pixel);
  }
  std::vector<std::uint8_t> stays(pixels.size());
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::size_t i = 0; i < pixels.size(); ++i)
      stays[i] = !kPeeled[pass % 2 * 256 + ring_of(pixels[i], neighbours)];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      *pixels[i] = stays[i];
      pixels[kept] = pixels[i];
      kept += stays[i];
    }
    pixels.resize(kept);
  }
  return pixels;
}

/// The pixel kShortestLine steps along the line from its end, unless the line stops or forks before.
const std::uint8_t* follow(const std::uint8_t* end, const Neighbours& neighbours) {
  std::array<const std::uint8_t*, kShortestLine + 1> path{end};
  for (int step = 1; step <= kShortestLine; ++step) {
    for (const int i : {0, 2, 4, 6, 1, 3, 5, 7}) {
      const std::uint8_t* next = path[step - 1] + neighbours[i];
      if (*next == 0 || std::ranges::count(path, next) > 0) continue;
      path[step] = next;
      break;
    }
    if (path[step] == nullptr || branches(ring_of(path[step], neighbours)) > 2) return nullptr;
  }
  return path.back();
}

void add_line_ends(cv::Mat1b lines, const cv::Mat1b& inner_cells, std::vector<PlainMinutia>& minutiae) {
  const Neighbours neighbours = neighbours_in(lines);
  const auto place = [&](const std::uint8_t* pixel) {
    const auto [y, x] = std::div(static_cast<int>(pixel - lines.data), lines.cols);
    return Vector{static_cast<float>(x), static_cast<float>(y)};
  };
  std::vector<PlainMinutia> ends;
  for (const std::uint8_t* pixel : thin(lines)) {
    if (branches(ring_of(pixel, neighbours)) != 1) continue;
    if (const std::uint8_t* far = follow(pixel, neighbours))
      ends.push_back({place(pixel), unit(place(far) - place(pixel))});
  }
  for (const PlainMinutia& end : ends) {
    const auto faces_it = [&](const PlainMinutia& other) {
      return dot(end.direction, other.direction) < -0.7F && length(end.at - other.at) < kWidestGap;
    };
    const cv::Point cell(static_cast<int>(end.at.x) / kCellPixels, static_cast<int>(end.at.y) / kCellPixels);
    if (inner_cells(cell) != 0 && std::ranges::none_of(ends, faces_it)) minutiae.push_back(end);
  }
}

cv::Mat1b eroded(const cv::Mat1b& cells, int side) {
  cv::Mat1b result;
  cv::erode(cells, result, cv::Mat1b::ones(side, side), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  return result;
}

}  // namespace

std::vector<PlainMinutia> thinned_minutiae(GreyView print) {
  constexpr int kSmallestSide = 32;
  if (std::min(print.width, print.height) < kSmallestSide) return {};
  keep_opencv_on_this_thread();
  const GreyView whole_cells =
      print.crop({0, 0, print.width / kCellPixels * kCellPixels, print.height / kCellPixels * kCellPixels});
  FloatPlane band = gaussian_blur(map_pixels([](float level) { return level; }, whole_cells), 0.8F);
  with_cells(band, blur_cells(cell_means(band), 4), [](float& pixel, float shading) { pixel -= shading; });

  const cv::Mat1f variance = as_mat(blur_cells(cell_means(band, 2), 5)).clone();
  const double typical = std::sqrt(variance.dot(variance) / (cv::sum(variance)[0] + 1));
  const cv::Mat1b cells = variance > std::pow(std::max(kLeastDeviation, kLeastShareOfTypical * typical), 2);
  cv::Mat1b mask;
  cv::resize(cells, mask, as_cv(band.size()), 0, 0, cv::INTER_NEAREST);

  const StructureTensor tensor = StructureTensor::of(band).smoothed(8);
  const cv::Mat1f smooth = as_mat(smooth_along_ridges(band, tensor.cosine, tensor.sine, 3.5F)).clone();
  const cv::Mat1b inner = eroded(cells, 9);
  std::vector<PlainMinutia> minutiae;
  add_line_ends((smooth < 0) & mask, inner, minutiae);
  add_line_ends((smooth > 0) & mask, inner, minutiae);
  return minutiae;
}

}  // namespace ridgeq::match::plain
