#include "core/segment/zhu2006/secondary.hpp"

#include <numeric>

namespace ridgeq::segment {

SecondaryTerms::SecondaryTerms(const Segmentation& blocks, float threshold) : blocks_(blocks) {
  double grey = 0;
  double amplitude = 0;
  int count = 0;
  for (int row = 0; row < blocks.response.height(); ++row) {
    for (int column = 0; column < blocks.response.width(); ++column) {
      if (blocks.response(column, row) < threshold) continue;
      grey += blocks.grey(column, row);
      amplitude += blocks.amplitude(column, row);
      ++count;
    }
  }
  mean_grey_ = static_cast<float>(grey / std::max(count, 1));
  mean_amplitude_ = static_cast<float>(amplitude / std::max(count, 1));
}

void classify(const Classifier& classifier, Segmentation& blocks) {
  constexpr float kSureness = 8;  // Brings both margins to about the scale of the other method's log odds.
  const SecondaryTerms terms(blocks, classifier.threshold);
  const Size size = blocks.response.size();
  blocks.finger = FloatPlane(size);
  blocks.residue = FloatPlane(size);
  blocks.readable = FloatPlane(size, kSureness);
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const Classifier::Terms here = terms.at(column, row);
      const float is_ridges = kSureness * (blocks.response(column, row) - classifier.threshold);
      const float is_true = kSureness * std::inner_product(here.begin(), here.end(), classifier.weights.begin(), 0.F);
      blocks.finger(column, row) = std::min(is_ridges, is_true);
      blocks.residue(column, row) = is_ridges;
    }
  }
}

}  // namespace ridgeq::segment
