#include "nfiq2/tool/resolution.hpp"

#include <algorithm>
#include <cmath>

namespace ridgeq::nfiq2 {
namespace {

std::optional<StatedResolution> stated(const Density& density) {
  const auto whole = [](double ppi) { return ppi > 0 ? static_cast<int>(std::lround(std::min(ppi, 1e6))) : 0; };
  const int horizontal = whole(density.x_ppi());
  const int vertical = whole(density.y_ppi());
  if (horizontal <= 1) return std::nullopt;
  return StatedResolution{horizontal, vertical > 1 ? vertical : horizontal};
}

StatedResolution of_image(const Origin& origin) {
  // Without a unit, a JPEG's density is only the shape of its pixels; but nobody writes 500 by 500 to say "square".
  const bool says_500 =
      origin.format == ImageFormat::jpeg && origin.density.x == kRequiredPpi && origin.density.y == kRequiredPpi;
  const int otherwise = says_500 || origin.format == ImageFormat::wsq ? kRequiredPpi : kUnstatedPpi;
  return stated(origin.density).value_or(StatedResolution{otherwise, otherwise});
}

}  // namespace

StatedResolution resolution_of(const Origin& origin) {
  const StatedResolution image = of_image(origin);
  std::optional<StatedResolution> record = stated(origin.record_density);
  if (!record) return image;
  record->record_disagrees = origin.record == RecordType::ansi_nist_type_14 && origin.format != ImageFormat::raw &&
                             record->horizontal != image.horizontal;
  return *record;
}

}  // namespace ridgeq::nfiq2
