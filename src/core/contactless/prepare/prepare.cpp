#include "core/contactless/prepare/prepare.hpp"

#include <algorithm>

#include "core/contactless/prepare/enhance.hpp"
#include "core/contactless/prepare/unroll.hpp"

namespace ridgeq::prepare {
namespace {

// The paper asks for about 9 pixels. This figure is for the middle of the pad; the whole print then measures 8.6, and
// scanners' prints at 500 ppi measure 8.3 to 9.5 in the same way.
constexpr float kRidgePeriod = 8.3F;

// A finger is about 40 ridge periods wide. That bounds the search, and stands in where no ridges show.
constexpr float kUsualPeriod = UprightFingertip::kFingerWidth / 40.0F;
constexpr PeriodSearch kSearch{.window = 48, .shortest = 4.5F, .longest = 14, .most_windows = 48};
constexpr float kPeriodSpread = 1.45F;

std::optional<float> plausible(std::optional<float> period) {
  return period > kUsualPeriod / kPeriodSpread && period < kUsualPeriod * kPeriodSpread ? period : std::nullopt;
}

}  // namespace

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip) {
  UprightFingertip upright = turn_upright(photo, fingertip);
  FingertipPrint result;
  const GreyPlane pad = pad_mask(upright);
  result.waves = ridge_waves(upright.grey, kSearch, pad);

  const std::optional<float> period = plausible(ridge_period(on_flat_skin(result.waves, upright)));
  const float scale = kRidgePeriod / period.value_or(kUsualPeriod);
  result.scaled_by_ridges = period.has_value();
  result.photo_ppi = 500 * fingertip.width / (UprightFingertip::kFingerWidth * scale);

  result.crop_to_photo = upright.to_photo;
  result.unrolling = Unrolling(upright, scale);
  result.pad = result.unrolling.flatten_mask(pad);
  result.print = enhance(result.unrolling.flatten(upright.grey), result.pad);
  result.crop = std::move(upright.grey);
  return result;
}

}  // namespace ridgeq::prepare
