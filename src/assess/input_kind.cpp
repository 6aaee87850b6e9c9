#include "assess/finger.hpp"
#include "core/base/embedded.hpp"
#include "core/contact/appearance.hpp"
#include "core/image/regions.hpp"
#include "core/image/sampling.hpp"
#include "core/model/calibrated_network.hpp"

RIDGEQ_EMBEDDED(input_kind)

namespace ridgeq::pipeline {
namespace {

constexpr float kSurePrintOdds = -2;
constexpr float kSurePhotoOdds = 7;
constexpr float kLeastColourfulness = 2;
constexpr float kPaperLevel = 0.92F;
constexpr float kLeastGradient = 0.7F;  // Under it, a coloured picture is an even surface, which no scanner gives.

// No camera writes a fingerprint scanner's resolution, and only a print has one to give. A colour photo in the same
// batch is still a photo.
bool is_said_to_be_a_print(const Source& source, const AssessOptions& options) {
  if (source.capture != nullptr && (source.capture->contactless || source.capture->is_print))
    return !source.capture->contactless;
  const double stated = source.capture != nullptr ? source.capture->ppi.value_or(0) : 0;
  return source.image.format == PixelFormat::grey && (options.ppi || stated == 500 || stated == 1000);
}

// A scanner shows ridges at nearly full contrast on an even ground. A camera shows them faintly, on a shaded finger.
bool shows_a_photographed_finger(const ImageView& image) {
  constexpr int kMostPixelsOfOneFingerScanner = 1'100'000;
  using Patch = contact::PatchSample;
  const Size size = upright_size(image);
  const std::vector<Patch> patches = contact::sample_patches(image, {0, 0, size.width, size.height}, 12);
  const auto share = [&](const auto& test) {
    return static_cast<double>(std::ranges::count_if(patches, test)) / static_cast<double>(patches.size());
  };
  if (share([](const Patch& p) { return p.directed > std::max(0.63F * p.gradient, 20.0F); }) >= 0.15) return false;
  if (size.area() > kMostPixelsOfOneFingerScanner && share([](const Patch& p) { return p.mean > 245; }) < 0.4)
    return true;
  const bool is_on_dark_ground = share([](const Patch& p) { return p.mean < 90 && p.gradient < 8; }) >= 0.12;
  // The outline of a faint print can pass for a fingertip's, but its inside is not as smooth as skin.
  return std::ranges::any_of(locate::find_fingertips(image), [&](const locate::Fingertip& found) {
    int smooth_less_rough = 0;
    for (const Patch& patch : patches) {
      if (polygon_contains(found.outline, patch.centre)) smooth_less_rough += patch.gradient < 14 ? 1 : -1;
    }
    return is_on_dark_ground || smooth_less_rough > 0;
  });
}

}  // namespace

Input kind_of_input(const Source& source, const AssessOptions& options) {
  if (options.input) return *options.input;
  if (is_said_to_be_a_print(source, options)) return Input::print;
  static const nn::DenseNetwork kPhotoOdds = model::network_in(embedded::input_kind(), contact::Appearance().size());
  const contact::Appearance appearance = contact::appearance_of(source.image);
  if (std::ranges::all_of(appearance, std::logical_not())) return Input::print;
  const float odds = kPhotoOdds(appearance);
  if (appearance[contact::kColourfulness] > kLeastColourfulness)
    return odds > 0 || appearance[contact::kStrongGradient] < kLeastGradient ? Input::photo : Input::print;
  // Without colour the network confuses faint real prints with photos, so it decides alone only where it is sure.
  if (odds < kSurePrintOdds || odds > kSurePhotoOdds) return odds > 0 ? Input::photo : Input::print;
  if (odds < 0 && appearance[contact::kLightLevel] > kPaperLevel) return Input::print;
  return shows_a_photographed_finger(source.image) ? Input::photo : Input::print;
}

}  // namespace ridgeq::pipeline
