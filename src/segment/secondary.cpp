#include "segment/secondary.hpp"

#include <numeric>

namespace ridgeq::segment {

SecondaryTerms::SecondaryTerms(const Segmentation& blocks, float threshold) : blocks_(blocks) {
  double grey = 0;
  double amplitude = 0;
  int count = 0;
  for (int row = 0; row < blocks.response.rows; ++row) {
    for (int column = 0; column < blocks.response.cols; ++column) {
      if (blocks.response(row, column) < threshold) continue;
      grey += blocks.grey(row, column);
      amplitude += blocks.amplitude(row, column);
      ++count;
    }
  }
  mean_grey_ = static_cast<float>(grey / std::max(count, 1));
  mean_amplitude_ = static_cast<float>(amplitude / std::max(count, 1));
}

void classify(const Classifier& classifier, Segmentation& blocks) {
  constexpr float kSureness = 8;  // Brings both margins to about the scale of the other method's log odds.
  const SecondaryTerms terms(blocks, classifier.threshold);
  const cv::Size size = blocks.response.size();
  blocks.finger.create(size);
  blocks.residue.create(size);
  blocks.readable = cv::Mat1f(size, kSureness);
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const Classifier::Terms here = terms.at(row, column);
      const float is_ridges = kSureness * (blocks.response(row, column) - classifier.threshold);
      const float is_true = kSureness * std::inner_product(here.begin(), here.end(), classifier.weights.begin(), 0.F);
      blocks.finger(row, column) = std::min(is_ridges, is_true);
      blocks.residue(row, column) = is_ridges;
    }
  }
}

}  // namespace ridgeq::segment
