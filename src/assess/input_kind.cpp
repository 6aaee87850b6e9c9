#include "assess/finger.hpp"
#include "core/base/embedded.hpp"
#include "core/contact/appearance.hpp"
#include "core/model/calibrated_network.hpp"

RIDGEQ_EMBEDDED(input_kind)

namespace ridgeq::pipeline {
namespace {

constexpr float kSureOdds = 6;

// No camera writes a fingerprint scanner's resolution, and only a print has one to give. A colour photo in the same
// batch is still a photo.
bool is_said_to_be_a_print(const Source& source, const AssessOptions& options) {
  if (source.capture != nullptr && (source.capture->contactless || source.capture->is_print))
    return !source.capture->contactless;
  const double stated = source.capture != nullptr ? source.capture->ppi.value_or(0) : 0;
  return source.image.format == PixelFormat::grey && (options.ppi || stated == 500 || stated == 1000);
}

}  // namespace

Input kind_of_input(const Source& source, const AssessOptions& options) {
  if (options.input) return *options.input;
  if (is_said_to_be_a_print(source, options)) return Input::print;
  static const nn::DenseNetwork kPhotoOdds = model::network_in(embedded::input_kind(), contact::Appearance().size());
  const contact::Appearance appearance = contact::appearance_of(source.image);
  const float odds = appearance == contact::Appearance() ? -kSureOdds : kPhotoOdds(appearance);
  // A photo without a fingertip has nothing to score, so a doubtful one loses nothing as a print.
  return odds > kSureOdds || (odds > 0 && !locate::find_fingertips(source.image).empty()) ? Input::photo : Input::print;
}

}  // namespace ridgeq::pipeline
