#pragma once

#include <array>

#include "core/model/family.hpp"

namespace ridgeq::measures::brisque {

/// The 36 features of Mittal, Moorthy and Bovik 2012, of a sample's plain picture.
extern const Family kFamily;
/// It takes a photo's fingertip with the backdrop around it.
extern const Family kFirstEdition;

inline constexpr std::size_t kPerScale = 18;

/// At one scale: the shape and variance of the normalised luminance; then the shape, mean, left and right variance of
/// its product with the neighbour to the right, below, below right and below left.
std::array<double, kPerScale> features_of(GreyView picture);

}  // namespace ridgeq::measures::brisque
