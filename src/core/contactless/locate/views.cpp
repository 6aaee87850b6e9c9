#include "core/contactless/locate/views.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace ridgeq::locate {
namespace {

constexpr double kOverviewArea = 144 * 192;
constexpr int kOverviewStep = 16;
/// A longer photo is squeezed.
constexpr double kLongestAspect = 9;
/// Keeps the noise of a black picture from being stretched without limit.
constexpr float kBlackLevel = 4;

/// The first column of a view's row `y` that lies inside the photo, and the one after the last.
std::pair<int, int> inside_columns(const Affine& to_photo, Size photo, int y, int columns) {
  double first = 0;
  double last = columns - 1;
  for (const auto axis : {&Vector::x, &Vector::y}) {
    const double half = position(photo.width, photo.height).*axis / 2;
    const double start = to_photo(position(0, y)).*axis + 0.5 - half;
    const double step = std::copysign(std::max(std::abs(to_photo.right.*axis), 1e-9F), to_photo.right.*axis);
    first = std::max(first, -start / step - half / std::abs(step));
    last = std::min(last, -start / step + half / std::abs(step));
  }
  if (first > last) return {};
  return {static_cast<int>(std::ceil(first)), static_cast<int>(last) + 1};
}

}  // namespace

Size overview_size(Size photo) {
  const double aspect = std::clamp(1.0 * photo.width / photo.height, 1 / kLongestAspect, kLongestAspect);
  const auto side = [](double ratio) {
    return kOverviewStep * rounded(std::sqrt(kOverviewArea * ratio) / kOverviewStep);
  };
  return {side(aspect), side(1 / aspect)};
}

Affine close_up_map(const FingertipPose& pose) {
  const Vector down = -pose.width / kCloseUpPose.width * pose.direction;
  return Affine{pose.tip, -right_of(down), down} * Affine{-kCloseUpPose.tip};
}

nn::Tensor network_input(const RgbPlanes& rgb, const Affine& to_photo, Size photo) {
  const Size size = rgb.red.size();
  std::vector<std::pair<int, int>> inside(size.height);
  int sum = 0;
  int count = 0;
  for (int y = 0; y < size.height; ++y) {
    const auto [first, end] = inside[y] = inside_columns(to_photo, photo, y, size.width);
    for (int x = first; x < end; ++x) sum += rgb.red(x, y) + rgb.green(x, y) + rgb.blue(x, y);
    count += 3 * (end - first);
  }

  // The square root spares detail in a dark hand before a window, and in a pale one before a white wall.
  const float mean = static_cast<float>(sum) / static_cast<float>(std::max(count, 1));
  std::array<float, 256> tone{};
  for (int level = 0; level < 256; ++level) {
    tone[level] = std::sqrt((static_cast<float>(level) + kBlackLevel) / (mean + kBlackLevel)) - 1;
  }

  nn::Tensor input = nn::zeros(size, 4);
  for (int y = 0; y < size.height; ++y) {
    for (int x = inside[y].first; x < inside[y].second; ++x) {
      const float red = tone[rgb.red(x, y)];
      const float green = tone[rgb.green(x, y)];
      const float blue = tone[rgb.blue(x, y)];
      std::ranges::copy(std::array{red + green + blue, 5 * (red - green), 5 * (green - blue), 1.F}, input.at(x, y));
    }
  }
  return input;
}

}  // namespace ridgeq::locate
