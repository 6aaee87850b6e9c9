#include "lab/train/segmenter/scans.hpp"

#include <opencv2/imgproc.hpp>

namespace ridgeq::train {
namespace {

using synth::kCell;
using synth::Random;
using synth::saturate;

cv::Mat1f shares(const cv::Mat1b& mask) {
  cv::Mat1b cells;
  cv::resize(mask, cells, mask.size() / kCell, 0, 0, cv::INTER_AREA);
  cv::Mat1f result;
  cells.convertTo(result, CV_32F, 1.0 / 255);
  return result;
}

LabelledScan press_on(Random random, const synth::Master& master, const synth::Master& earlier,
                      const synth::Scanner& scanner, bool with_residue) {
  const int quality = random.integer(10, 100);
  synth::PrintCauses causes = synth::print_causes(random.fork(), quality);
  // Residue that is darker than a faint finger would teach that the stronger print may be the residue.
  const float strongest = 0.9F * (1 - 0.5F * std::max(causes.dry, causes.light_press));
  causes.residue = with_residue && random.chance(0.3F) ? random.uniform(0.05F, strongest) : 0;
  const synth::Print print = take_print(random.fork(), master, scanner, {causes, &earlier});
  const cv::Rect cells({}, scanner.size / kCell);
  const float firmness = 0.45F * (causes.hard_press - causes.light_press);
  return {print.image,
          shares(print.mask),
          shares(print.residue),
          cv::Mat1f(cv::max(print.clarity(cells), 0)),
          print.orientation(cells),
          saturate(causes.dry - causes.wet - firmness),
          saturate(causes.wet - causes.dry + firmness),
          std::min(scanner.paper, 255.F)};
}

}  // namespace

std::vector<LabelledScan> make_presses(Random random, bool with_residue) {
  const std::array masters{synth::make_master(random.fork()), synth::make_master(random.fork())};
  std::vector<LabelledScan> presses;
  for (int i = 0; i < 3; ++i) {
    synth::Scanner scanner = synth::make_scanner(random.fork());
    scanner.size = scanner.size / kCell * kCell;
    scanner.scale *= random.log_uniform(0.82F, 1.22F);
    for (const int finger : {0, 1}) {
      presses.push_back(press_on(random.fork(), masters.at(finger), masters.at(1 - finger), scanner, with_residue));
    }
  }
  return presses;
}

cv::Mat1f on_blocks(const cv::Mat1f& cells, const segment::Grid& grid) {
  // At a block's centre, interpolation is the mean of its two by two cells.
  constexpr double kStep = double{segment::kBlock} / kCell;
  const cv::Point2d first = cv::Point2d(grid.left, grid.top) / kCell + cv::Point2d(0.5, 0.5);
  cv::Mat1f blocks;
  cv::warpAffine(cells, blocks, cv::Matx23d(kStep, 0, first.x, 0, kStep, first.y), {grid.columns, grid.rows},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return blocks;
}

}  // namespace ridgeq::train
