#include "methods/qmf/bliinds.hpp"

#include <numeric>

namespace ridgeq::measures::qmf {
namespace {

// As `ridgeq train --model bliinds` printed them. They define this edition of the feature, so they stay as they are
// when the generator changes.
constexpr double kBias = 16.5430;
constexpr BliindsStatistics kWeights = {18.0719,   37.1682,  -7.3489,   5.4101,    108.4523,  130.9040,
                                        -398.2398, 34.1373,  3.0276,    -102.0360, 115.9596,  -35.1448,
                                        -90.4635,  -80.7454, 106.0824,  -29.5592,  -21.4183,  8.2391,
                                        54.6244,   2.2353,   -169.0999, -8.1384,   -330.9440, 33.1186};

}  // namespace

double bliinds(const BliindsStatistics& statistics) {
  return std::inner_product(statistics.begin(), statistics.end(), kWeights.begin(), kBias);
}

}  // namespace ridgeq::measures::qmf
