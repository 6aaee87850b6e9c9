#include "core/quality/utility.hpp"

#include "core/quality/analysed.hpp"
#include "core/quality/core_point.hpp"
#include "core/quality/counts.hpp"
#include "core/quality/picture.hpp"
#include "core/quality/stretch.hpp"

namespace ridgeq::quality {
namespace {

using namespace ridge;

using measures::Refusal;
using measures::Sample;

constexpr float kMillimetresACell = kCellSide * 25.4F / 500;
constexpr float kLeastContrast = 2;  // In grey levels. An empty sensor's noise has less.
// A weave has none, and gives a false minutia wherever the field turns from warp to weft. Poor prints have 0.2.
constexpr float kLeastCoherence = 0.1F;
// No scanner's print is as regular as one that was drawn from a photo's ridges.
constexpr float kScannedCoherence = 0.86F;
constexpr float kDrawnCoherence = 0.89F;

/// Works out each group of measures when it is first asked for.
class Findings {
 public:
  Findings(Sample& sample, int edition) : sample(sample), map(ridge_map_of(sample)), edition_(edition) {}

  const CorePoint& core() { return core_ ? *core_ : core_.emplace(core_point_of(map)); }
  const PictureQuality& print() {
    return print_ ? *print_ : print_.emplace(picture_quality_of(sample.print().crop(map.box), false));
  }
  const PictureQuality& picture() {
    if (!sample.is_photo()) return print();
    return picture_ ? *picture_ : picture_.emplace(picture_quality_of(sample.plain(), true));
  }
  const Stretch& stretch() { return stretch_ ? *stretch_ : stretch_.emplace(stretch_of(map)); }
  const Counts& counts() {
    if (counts_) return *counts_;
    const std::vector features = feature_vectors_of(map, edition_ == 1 && sample.is_photo());
    return counts_.emplace(count_minutiae(map, rate(built_in_reliability(edition_), features), core().centre));
  }
  [[nodiscard]] Vector orientation() const {
    return 1 / map.features.mean[kConfidence] *
           Vector{map.features.mean[kOrientationX], map.features.mean[kOrientationY]};
  }

  Sample& sample;
  const RidgeMap& map;

 private:
  int edition_;
  std::optional<CorePoint> core_;
  std::optional<PictureQuality> print_;
  std::optional<PictureQuality> picture_;
  std::optional<Stretch> stretch_;
  std::optional<Counts> counts_;
};

struct Measure {
  std::string_view name;
  float (*value)(Findings&);
  /// The first edition's value over this one's. That was defined on a smoother orientation field.
  float in_first_edition = 1;
};

constexpr std::size_t kOfThePicture = 3;  // So many come first, and need no ridges.

constexpr std::size_t kOfTheFirstEdition = 32;
constexpr auto kMeasures = std::to_array<Measure>({
    {"Picture_Signal", [](Findings& f) { return f.picture().signal; }},
    {"Picture_Crispness", [](Findings& f) { return f.picture().crispness; }},
    {"Picture_Order", [](Findings& f) { return f.picture().order; }},
    {"Minutiae_Real", [](Findings& f) { return f.counts().real; }},
    {"Minutiae_Plain", [](Findings& f) { return f.counts().plain; }},
    {"Minutiae_Doubtful", [](Findings& f) { return f.counts().doubtful; }},
    {"Minutiae_Central", [](Findings& f) { return f.counts().central; }},
    {"Minutiae_Links", [](Findings& f) { return f.counts().links; }},
    {"Minutiae_PlainLinks", [](Findings& f) { return f.counts().plain_links; }},
    {"Minutiae_Trusted", [](Findings& f) { return f.counts().confident; }, 0.97F},
    {"Minutiae_TrustedLinks", [](Findings& f) { return f.counts().confident_links; }, 0.94F},
    {"Centre_Strength", [](Findings& f) { return f.core().strength; }},
    {"Centre_Cover", [](Findings& f) { return f.core().cover; }},
    {"Centre_Flank", [](Findings& f) { return f.core().flank; }},
    {"Centre_Offset",
     [](Findings& f) { return length(f.core().centre - f.map.features.middle) * kMillimetresACell / 10; }},
    {"Stretch_Spread", [](Findings& f) { return f.stretch().spread; }},
    {"Stretch_Across", [](Findings& f) { return std::abs(f.stretch().slope.x); }},
    {"Stretch_Along", [](Findings& f) { return f.stretch().slope.y; }},
    {"Stretch_Anisotropy", [](Findings& f) { return f.stretch().anisotropy; }},
    {"Ridges_Area", [](Findings& f) { return f.map.features.area * kMillimetresACell * kMillimetresACell; }},
    {"Ridges_Trust", [](Findings& f) { return f.map.features.mean[kConfidence]; }},
    {"Ridges_Clarity", [](Findings& f) { return f.map.features.mean[kClarity]; }},
    {"Ridges_Coherence", [](Findings& f) { return f.map.features.mean[kCoherence]; }},
    {"Ridges_Irregularity", [](Findings& f) { return f.map.features.mean[kIrregularity]; }, 1.1F},
    {"Ridges_Steepness", [](Findings& f) { return f.map.features.mean[kSteepness]; }},
    {"Ridges_Thickness", [](Findings& f) { return f.map.features.mean[kThickness]; }},
    {"Ridges_Imbalance", [](Findings& f) { return f.map.features.mean[kImbalance]; }},
    {"Ridges_Frequency", [](Findings& f) { return f.map.features.mean[kFrequency]; }},
    {"Ridges_Parallelism", [](Findings& f) { return length(f.orientation()); }},
    {"Ridges_Slant", [](Findings& f) { return std::abs(f.orientation().y); }},
    {"Ridges_Contrast", [](Findings& f) { return f.map.contrast; }},
    {"Ridges_Grey", [](Findings& f) { return f.map.features.mean[kGrey]; }},
    {"Print_Signal", [](Findings& f) { return f.print().signal; }},
    {"Print_Crispness", [](Findings& f) { return f.print().crispness; }},
    {"Print_Order", [](Findings& f) { return f.print().order; }},
    {"Print_Drawn",
     [](Findings& f) { return ramp(f.map.features.mean[kCoherence], kScannedCoherence, kDrawnCoherence); }},
});

constexpr auto kNames = [] {
  std::array<std::string_view, kMeasures.size()> names;
  std::ranges::transform(kMeasures, names.begin(), &Measure::name);
  return names;
}();

template <int kEdition>
Refusal compute(Sample& sample, const measures::Wanted& wanted, std::span<double> values) {
  Findings findings(sample, kEdition);
  const bool is_bare = findings.map.features.area < 1 || findings.map.contrast < kLeastContrast;
  // The first edition's models tell how near a photo without ridges comes.
  if (is_bare && !(kEdition == 1 && sample.is_photo()))
    return findings.map.features.cells.height() == 0 ? Refusal::blank : Refusal::little_foreground;
  if (!is_bare && findings.map.features.mean[kCoherence] < kLeastCoherence) return Refusal::no_ridges;
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    if (!wanted[i]) continue;
    values[i] = is_bare && i >= kOfThePicture ? 0 : kMeasures[i].value(findings);
    if (kEdition == 1) values[i] *= kMeasures[i].in_first_edition;
  }
  return Refusal::none;
}

}  // namespace

const measures::Family kFamily = {"utility", "2", kNames, compute<2>};
const measures::Family kFirstEdition = {"utility", "1", std::span(kNames).first(kOfTheFirstEdition), compute<1>};

}  // namespace ridgeq::quality
