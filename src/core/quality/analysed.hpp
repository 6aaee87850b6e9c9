#pragma once

#include "core/model/sample.hpp"
#include "core/ridge/ridge_map.hpp"

namespace ridgeq::quality {

/// A sample's RidgeMap, for Sample::shared. A photo's print has no background or residue to be told apart.
struct Analysed {
  explicit Analysed(const measures::Sample& sample)
      : map(std::make_shared<const RidgeMap>(ridge::analyse(
            sample.print(), {.method = sample.is_photo() ? std::nullopt : std::optional(SegmentMethod::context)}))) {}

  std::shared_ptr<const RidgeMap> map;
};

inline const RidgeMap& ridge_map_of(measures::Sample& sample) { return *sample.shared<Analysed>().map; }

}  // namespace ridgeq::quality
