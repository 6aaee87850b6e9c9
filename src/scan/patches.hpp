#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace ridgeq::scan {

/// Pixels at 500 ppi to a side of the cells in which slaps are analysed.
inline constexpr int kCell = 8;

/// A piece of skin: a fingertip, a lower joint, or both. Lengths are in cells.
struct Patch {
  std::vector<cv::Point2f> cells;
  cv::Point2f centre;
  float radius = 0;  ///< Of the largest disc that fits in.
};

/// Where a scan at 500 ppi has ridges.
class SkinMap {
 public:
  explicit SkinMap(const cv::Mat1b& scan);

  [[nodiscard]] const cv::Mat1b& energy() const { return energy_; }  ///< Of each cell's ridges.
  [[nodiscard]] int paper() const { return paper_; }                 ///< The background's grey level.

  /// The areas with over `faintest` of the strongest ridges' energy, parted where they narrow. Writing is left out.
  [[nodiscard]] std::vector<Patch> patches(double faintest) const;

 private:
  cv::Mat1b scan_;
  cv::Mat1b energy_;
  cv::Mat1b dense_energy_;  ///< Without that of lone lines.
  cv::Mat1b levels_;
  int background_ = 0;
  int strongest_ = 0;
  int paper_ = 255;
};

}  // namespace ridgeq::scan
