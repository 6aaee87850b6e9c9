#pragma once

#include "core/contactless/locate/locate.hpp"
#include "lab/synth/causes.hpp"
#include "lab/synth/master.hpp"
#include "lab/synth/skin.hpp"

namespace ridgeq::synth {

struct PhotoOptions {
  PhotoCauses causes;
  std::optional<Light> light;  ///< Otherwise the flash, 65 % of the time.
  Framing framing = Framing::fingertip;
  bool among_others = false;  ///< It lies between two more, as in a photo of four closed fingers.
};

struct Photo {
  std::vector<std::uint8_t> jpeg;
  Image image;  ///< The JPEG decoded, in RGB.
  locate::Fingertip fingertip;
  cv::Mat1b mask;  ///< 255 on the fingertip.
  std::vector<Landmark> landmarks;
  SkinMap to_skin;
  Light light = Light::flash;
  float ppi = 0;
};

/// A phone's photo of the master's finger, after SynCoLFinGer. It is the mirror image of the master.
Photo take_photo(Random random, const Master& master, const Skin& skin, const PhotoOptions& options);

}  // namespace ridgeq::synth
