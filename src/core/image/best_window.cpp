#include "core/image/best_window.hpp"

#include <cmath>
#include <cstdlib>

namespace ridgeq {
namespace {

constexpr int kBlock = 8;

/// Half a ridge period: the distance at which ridges differ most.
constexpr int kReach = 4;

/// Contrast below this is paper or sensor noise; above twice this, more contrast is not more ridges.
constexpr int kFaintContrast = 12;

/// 0 to kFaintContrast, for how surely the block at (left, top) shows ridges. It samples every other pixel.
int ridge_weight(GreyView print, int left, int top) {
  int sum = 0;
  for (int y = top; y < top + kBlock; y += 2) {
    const int below = std::min(y + kReach, print.height - 1);
    for (int x = left; x < left + kBlock; x += 2) {
      const int right = std::min(x + kReach, print.width - 1);
      sum += std::max(std::abs(print(x, y) - print(right, y)), std::abs(print(x, y) - print(x, below)));
    }
  }
  return std::clamp(sum / (kBlock * kBlock / 4) - kFaintContrast, 0, kFaintContrast);
}

}  // namespace

Box best_window(GreyView print, int width, int height) {
  width = std::min(width, print.width);
  height = std::min(height, print.height);
  const int columns = print.width / kBlock;
  const int rows = print.height / kBlock;

  Plane<std::int64_t> above_left(columns + 1, rows + 1, 0);
  double moment_x = 0;
  double moment_y = 0;
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      const int weight = ridge_weight(print, j * kBlock, i * kBlock);
      above_left(j + 1, i + 1) = weight + above_left(j, i + 1) + above_left(j + 1, i) - above_left(j, i);
      moment_x += weight * (j + 0.5) * kBlock;
      moment_y += weight * (i + 0.5) * kBlock;
    }
  }
  const auto total = static_cast<double>(above_left(columns, rows));
  const double centred_x = (total > 0 ? moment_x / total : print.width / 2.0) - width / 2.0;
  const double centred_y = (total > 0 ? moment_y / total : print.height / 2.0) - height / 2.0;

  Box best{0, 0, width, height};
  std::pair<std::int64_t, double> best_merit(-1, 0);
  for (int i = 0; i * kBlock + height <= print.height; ++i) {
    for (int j = 0; j * kBlock + width <= print.width; ++j) {
      const int right = j + width / kBlock;
      const int bottom = i + height / kBlock;
      const std::pair merit(above_left(right, bottom) - above_left(j, bottom) - above_left(right, i) + above_left(j, i),
                            -std::abs(j * kBlock - centred_x) - std::abs(i * kBlock - centred_y));
      if (merit <= best_merit) continue;
      best_merit = merit;
      best = {j * kBlock, i * kBlock, width, height};
    }
  }
  return best;
}

}  // namespace ridgeq
