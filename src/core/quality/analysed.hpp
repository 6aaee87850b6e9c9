#pragma once

#include "core/model/sample.hpp"
#include "core/ridge/ridge_map.hpp"

namespace ridgeq::quality {

/// A sample's RidgeMap, for Sample::shared. A drawn print is analysed as it would be from a file, so that a photo
/// and its print agree. The other preparations leave a photo's own texture, which the segmenter does not know.
struct Analysed {
  explicit Analysed(const measures::Sample& sample)
      : map(std::make_shared<const RidgeMap>(ridge::analyse(
            sample.print(),
            {.method = sample.photo().preparation != Preparation::learned ? std::nullopt
                                                                          : std::optional(SegmentMethod::context)}))) {}

  std::shared_ptr<const RidgeMap> map;
};

inline const RidgeMap& ridge_map_of(measures::Sample& sample) { return *sample.shared<Analysed>().map; }

}  // namespace ridgeq::quality
