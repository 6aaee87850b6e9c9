#include "core/match/comparison.hpp"
#include "ridgeq/error.hpp"
#include "ridgeq/match.hpp"

namespace ridgeq::match {

Template::Template(const RidgeMap& map) : features_(std::make_shared<const Features>(features_of(map))) {}

Template::Template(const ImageView& print, const ImageView& mask) {
  if (print.planes[0].data == nullptr || print.format != PixelFormat::grey ||
      print.orientation != Orientation::upright) {
    throw Error("a template is made from an upright grey print; prepare_prints() gives one from any capture");
  }
  const bool masked = mask.planes[0].data != nullptr;
  if (masked && (mask.format != PixelFormat::grey || mask.width != print.width || mask.height != print.height)) {
    throw Error("a template's mask must be grey, and of the same size as its print");
  }
  *this = Template(analyse(grey_view(print), {.method = std::nullopt, .mask = grey_view(mask)}));
}

int Template::minutiae() const { return features_ ? features_->count : 0; }

double compare(const Template& a, const Template& b) {
  return a.features_ && b.features_ ? score(*a.features_, *b.features_) : 0;
}

}  // namespace ridgeq::match
