#include "image/ridge_flow.hpp"

#include <numeric>
#include <opencv2/imgproc.hpp>

namespace ridgeq {

RidgeFlow RidgeFlow::of(const cv::Mat1f& picture) {
  const cv::Size cells = picture.size() / kFlowCell;
  RidgeFlow flow{cv::Mat1f(cells), cv::Mat1f(cells), cv::Mat1f(cells)};
  cv::Mat1f sums(3, picture.cols);
  float* __restrict xx = sums[0];
  float* __restrict yy = sums[1];
  float* __restrict xy = sums[2];
  for (int row = 0; row < cells.height; ++row) {
    sums = 0;
    for (int y = row * kFlowCell; y < (row + 1) * kFlowCell; ++y) {
      const float* above = picture[std::max(y - 1, 0)];
      const float* here = picture[y];
      const float* below = picture[std::min(y + 1, picture.rows - 1)];
      for (int x = 1; x < picture.cols - 1; ++x) {
        const float dx = here[x + 1] - here[x - 1];
        const float dy = below[x] - above[x];
        xx[x] += dx * dx;
        yy[x] += dy * dy;
        xy[x] += dx * dy;
      }
    }
    for (int cell = 0; cell < cells.width; ++cell) {
      const auto total = [first = cell * kFlowCell](const float* columns) {
        return std::accumulate(columns + first, columns + first + kFlowCell, 0.0F);
      };
      flow.cosine(row, cell) = total(xx) - total(yy);
      flow.sine(row, cell) = 2 * total(xy);
      flow.energy(row, cell) = total(xx) + total(yy);
    }
  }
  return flow;
}

RidgeFlow RidgeFlow::smoothed(float sigma) const {
  return {blur_cells(cosine, sigma), blur_cells(sine, sigma), blur_cells(energy, sigma)};
}

cv::Mat1f RidgeFlow::normals() const {
  cv::Mat1f doubled;
  cv::phase(cosine, sine, doubled);
  return doubled / 2;
}

cv::Mat1f RidgeFlow::directed_energy() const {
  cv::Mat1f length;
  cv::magnitude(cosine, sine, length);
  return length;
}

cv::Mat1f cell_means(const cv::Mat1f& picture) {
  static_assert(kFlowCell == 4, "halving twice is OpenCV's quickest way to a quarter");
  cv::Mat1f half;
  cv::Mat1f cells;
  cv::resize(picture, half, picture.size() / 2, 0, 0, cv::INTER_AREA);
  cv::resize(half, cells, half.size() / 2, 0, 0, cv::INTER_AREA);
  return cells;
}

cv::Mat1f blur_cells(const cv::Mat1f& cells, float sigma) {
  const int side = 2 * cvCeil(2.5F * sigma / kFlowCell) + 1;
  cv::Mat1f smooth;
  cv::GaussianBlur(cells, smooth, {side, side}, sigma / kFlowCell);
  return smooth;
}

cv::Mat1f cells_to_pixels(const cv::Mat1f& cells) {
  cv::Mat1f pixels;
  cv::resize(cells, pixels, cells.size() * kFlowCell, 0, 0, cv::INTER_LINEAR);
  return pixels;
}

}  // namespace ridgeq
