#pragma once

#include "core/model/family.hpp"

namespace ridgeq::measures::sharpness {

/// One measure, `Sharpness_EdgeShare`, of a sample's plain picture.
extern const Family kFamily;

/// The share of Canny edge pixels between two nested ellipses, after scaling to a common width (Kauba et al. 2021).
double edge_share(GreyView picture);

}  // namespace ridgeq::measures::sharpness
