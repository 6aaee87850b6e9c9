#pragma once

#include <gmock/gmock.h>

#include "fixtures.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::test {

inline File sample(const std::string& name) { return read_file(kSamples / name); }

/// The file's only image.
inline Capture decoded(Bytes file, const DecodeOptions& options = {}) {
  std::vector<Decoded> images = decode(file, options);
  EXPECT_EQ(images.size(), 1);
  EXPECT_EQ(images.front().status, DecodeStatus::ok) << images.front().message;
  return std::move(images.front().capture);
}

/// The largest difference of two samples; 256 between images of different shapes.
inline int difference(const Image& a, const Image& b) {
  if (a.width() != b.width() || a.height() != b.height() || a.format() != b.format()) return 256;
  int most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, std::abs(a.row(0)[i] - b.row(0)[i]));
  return most;
}

inline constexpr DecodeOptions kRgb{.colour = DecodeOptions::Colour::rgb};
inline constexpr DecodeOptions kNfiq2{.colour = DecodeOptions::Colour::nfiq2};

}  // namespace ridgeq::test
