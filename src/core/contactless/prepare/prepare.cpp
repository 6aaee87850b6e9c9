// The three ways from a photo's fingertip to its print.

#include "core/contactless/prepare/prepare.hpp"

#include "core/contactless/prepare/drawing.hpp"
#include "core/contactless/prepare/enhancer.hpp"
#include "core/contactless/prepare/filtered.hpp"
#include "core/image/cells.hpp"
#include "core/image/equalise.hpp"

namespace ridgeq::prepare {
namespace {

// A finger is about 40 ridge periods wide. That bounds the search, and stands in where no ridges show.
constexpr float kUsualPeriod = UprightFingertip::kFingerWidth / 40.0F;
constexpr PeriodSearch kSearch{.window = 48, .shortest = 4.5F, .longest = 14, .most_windows = 48};
constexpr float kPeriodSpread = 1.45F;

/// Sets the scale that gives the middle of the pad ridges of `wanted` pixels, by the strongest waves in the crop.
void scale_by_waves(std::span<const RidgeWave> waves, float wanted, FingertipPrint& result) {
  const std::optional<float> period = ridge_period(waves);
  result.scaled_by_ridges = period > kUsualPeriod / kPeriodSpread && period < kUsualPeriod * kPeriodSpread;
  result.scale = wanted / (result.scaled_by_ridges ? *period : kUsualPeriod);
}

void prepare_learned(const UprightFingertip& upright, const GreyPlane& pad, FingertipPrint& result) {
  EnhancerInput flat(upright);
  const Unrolling unrolling = flat.unrolling;
  const ridge::PhaseField ridges = read_ridges(std::move(flat));
  const Unwarping unwarping = fit_pose(ridges);
  result.print = draw_print(ridges, unwarping);

  result.scale = EnhancerInput::kScale * unwarping.scale;
  result.scaled_by_ridges = unwarping.scaled_by_ridges;
  result.unrolling = unrolling.sampled_at(unwarping.columns, unwarping.rows);
  result.pad = result.unrolling.flatten_mask(pad);
}

void prepare_filtered(const UprightFingertip& upright, const GreyPlane& pad, FingertipPrint& result) {
  constexpr float kRidgePeriod = 8.3F;  // The whole print then measures 8.6, and scanners' prints 8.3 to 9.5.
  scale_by_waves(on_flat_skin(waves_on_pad(upright.grey, pad), upright), kRidgePeriod, result);
  result.unrolling = Unrolling(upright, result.scale);
  result.pad = result.unrolling.flatten_mask(pad);
  result.print = filtered_print(result.unrolling.flatten(upright.grey), result.pad);
}

/// Priesnitz et al., "MCLFIQ: Mobile Contactless Fingerprint Image Quality", sections IV-A and V-C.
void prepare_as_mclfiq(const UprightFingertip& upright, const GreyPlane& pad, FingertipPrint& result) {
  constexpr float kRidgePeriod = 9;
  constexpr float kClipLimit = 3;
  scale_by_waves(waves_on_pad(upright.grey, pad), kRidgePeriod, result);
  result.unrolling = Unrolling::only_scaled(upright, result.scale);
  result.pad = result.unrolling.flatten_mask(pad);

  const FloatPlane finger = result.unrolling.flatten(upright.mask);
  result.print =
      map_pixels([](float level, float on_finger) { return grey_level(on_finger > 127 ? 255 - level : 255); },
                 result.unrolling.flatten(upright.grey), finger);
  for (const int tile : {96, 48, 24}) equalise(result.print, tile, kClipLimit);
  for_each_pixel([](std::uint8_t& pixel, float on_finger) { pixel = on_finger > 127 ? pixel : 255; }, result.print,
                 finger);
}

}  // namespace

std::vector<RidgeWave> waves_on_pad(GreyView crop, GreyView pad) { return ridge_waves(crop, kSearch, pad); }

FingertipPrint make_print(const ImageView& photo, const locate::Fingertip& fingertip, Preparation preparation) {
  UprightFingertip upright = turn_upright(photo, fingertip);
  FingertipPrint result;
  result.crop_pad = pad_mask(upright);
  constexpr std::array kWays{prepare_learned, prepare_filtered, prepare_as_mclfiq};
  kWays.at(static_cast<std::size_t>(preparation))(upright, result.crop_pad, result);

  result.photo_ppi = kPrintPpi * fingertip.width / (UprightFingertip::kFingerWidth * result.scale);
  result.crop_to_photo = upright.to_photo;
  result.crop = std::move(upright.grey);
  result.crop_mask = std::move(upright.mask);
  result.preparation = preparation;
  return result;
}

}  // namespace ridgeq::prepare
