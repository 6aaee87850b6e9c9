#include <algorithm>
#include <chrono>

#include "core/base/text.hpp"
#include "nfiq2/measures/crop.hpp"
#include "nfiq2/measures/iso.hpp"
#include "nfiq2/measures/white_frame.hpp"
#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {
namespace {

namespace iso = measures::iso;
using measures::Refusal;

static_assert(kMeasures == iso::kCount && kTimes == iso::kGroups + 1);

// Scripts match on these messages, so they are NFIQ 2's.

std::string refusal_of_crop(const Box& crop) {
  if (crop.height == 0) return "All image rows appear to be blank";
  if (crop.width == 0) return "All image columns appear to be blank";
  if (crop.width == 1 || crop.height == 1) {
    return concat("Asked to inclusively crop from (", crop.x, ",", crop.y, ") to (", crop.x + crop.width - 1, ",",
                  crop.y + crop.height - 1, ")");
  }
  const auto too_large = [&crop](std::string_view side, int limit) {
    return concat(side, " is too large after trimming whitespace. WxH: ", crop.width, "x", crop.height,
                  ", but maximum ", lower_case(side), " is ", limit);
  };
  if (crop.width > iso::kMaxWidth) return too_large("Width", iso::kMaxWidth);
  if (crop.height > iso::kMaxHeight) return too_large("Height", iso::kMaxHeight);
  return {};
}

std::string refusal_of_measures(Refusal refusal) {
  switch (refusal) {
    case Refusal::little_foreground:
      return "Cannot compute Frequency Domain Analysis (FDA): Not enough data to generate histogram bins (is the image "
             "blank?)";
    case Refusal::few_minutiae:
      return "Could not create feature set from raw data: FRFXLL_ERR_FB_TOO_SMALL_AREA: Fingerprint area is too small. "
             "Most likely this is because the tip of the finger is presented.";
    case Refusal::no_gradients:
      return concat("Cannot compute feature OCL histogram: ", describe(refusal));
    case Refusal::no_orientation_flow:
      return concat("Cannot compute Orientation Flow (OF): ", describe(refusal));
    case Refusal::no_ridges:
      return concat("Cannot compute RVU: ", describe(refusal));
    default:
      return std::string(describe(refusal));
  }
}

}  // namespace

std::string_view measure_name(std::size_t measure) { return iso::kNames.at(measure); }

std::string_view feedback_name(std::size_t value) {
  constexpr std::array<std::string_view, kFeedbackValues> kNames = {
      "UniformImage", "EmptyImageOrContrastTooLow", "FingerprintImageWithMinutiae", "SufficientFingerprintForeground"};
  return kNames.at(value);
}

Scorer::Scorer(const Model& model) : model_(model.for_prints()) {
  for (const MeasureName& measure : model_.measures()) {
    inputs_.push_back(std::ranges::find(iso::kNames, measure.name) - iso::kNames.begin());
    if (measure.family != "iso" || measure.edition != edition() || inputs_.back() == iso::kCount) inputs_.clear();
    if (inputs_.empty()) break;
  }
  if (inputs_.empty() || (edition() != iso::kEdition22.edition && edition() != iso::kEdition23.edition)) {
    throw Error(concat("the model \"", printable(model_.name()),
                       "\" takes other measures than NFIQ 2's; use it with `ridgeq score --model`"));
  }
}

Result Scorer::score(const ImageView& print) const {
  if (print.format != PixelFormat::grey) throw Error("NFIQ 2 scores grey images; convert this one first");
  const auto start = std::chrono::steady_clock::now();
  Result result;
  const Box crop = inside_white_frame(grey_view(print));
  result.error = refusal_of_crop(crop);
  if (!result.error.empty()) return result;

  measures::Sample sample(grey_view(print));
  sample.shared<iso::Crop>(crop);
  const iso::Report report =
      iso::report(sample, edition() == iso::kEdition22.edition ? iso::Edition::v2_2 : iso::Edition::v2_3);
  result.error = refusal_of_measures(report.refusal);
  if (!result.error.empty()) return result;

  std::vector<double> values(inputs_.size());
  std::ranges::transform(inputs_, values.begin(), [&report](std::size_t input) { return report.values[input]; });
  result.score = model_.score(values);
  result.measures = report.values;
  result.feedback = {report.grey_deviation, report.values[iso::kMeanGrey], report.values[iso::kMinutiaeCount],
                     static_cast<double>(report.region_pixels)};
  std::ranges::copy(report.milliseconds, result.milliseconds.begin());
  result.milliseconds.back() =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace ridgeq::nfiq2
