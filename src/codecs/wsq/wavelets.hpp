#pragma once

#include "codecs/wsq/bands.hpp"
#include "codecs/wsq/format.hpp"
#include "core/image/plane.hpp"

namespace ridgeq::codecs::wsq {

/// The image's subbands, in the file's order, except those that are always dropped. The filters are of odd length.
std::vector<Plane<float>> analyse(GreyView image, Levels levels, const Band& tree, const Transform& transform);

/// A file's content, as far as the pixels depend on it.
struct QuantisedImage {
  Band tree;
  Levels levels;
  Transform transform;
  Quantisation quantisation;
  std::vector<std::int16_t> indices;  ///< Of each coded subband in turn, row by row, and kOverrun more.
};

/// Fills `image`, which is grey and of the tree's size.
void synthesise(const QuantisedImage& coded, Image& image);

}  // namespace ridgeq::codecs::wsq
