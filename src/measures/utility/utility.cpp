#include "measures/utility/utility.hpp"

#include "measures/utility/counts.hpp"
#include "measures/utility/picture.hpp"
#include "measures/utility/pose.hpp"
#include "measures/utility/stretch.hpp"

namespace ridgeq::measures::utility {
namespace {

constexpr float kMillimetresACell = ridges::kCellSide * 25.4F / 500;
constexpr float kLeastContrast = 2;  // In grey levels. An empty sensor's noise has less.
// A weave has none, and gives a false minutia wherever the field turns from warp to weft. Poor prints have 0.2.
constexpr float kLeastCoherence = 0.1F;

/// Works out each group of measures when it is first asked for.
class Findings {
 public:
  explicit Findings(Sample& sample) : sample(sample), skin(sample.shared<Skin>()) {}

  const Pose& pose() { return pose_ ? *pose_ : pose_.emplace(pose_of(skin)); }
  const Picture& picture() { return picture_ ? *picture_ : picture_.emplace(picture_of(sample)); }
  const Stretch& stretch() { return stretch_ ? *stretch_ : stretch_.emplace(stretch_of(skin)); }
  const Counts& counts() {
    if (counts_) return *counts_;
    return counts_.emplace(
        count_minutiae(skin, rate(built_in_reliability(), cues_of(skin, sample.is_photo())), pose().centre));
  }
  [[nodiscard]] Vector flow() const { return 1 / skin.mean[kTrust] * Vector{skin.mean[kFlowX], skin.mean[kFlowY]}; }

  Sample& sample;
  const Skin& skin;

 private:
  std::optional<Pose> pose_;
  std::optional<Picture> picture_;
  std::optional<Stretch> stretch_;
  std::optional<Counts> counts_;
};

struct Measure {
  std::string_view name;
  float (*value)(Findings&);
};

constexpr std::size_t kOfThePicture = 3;  // So many come first, and need no ridges.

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
    {"Minutiae_Trusted", [](Findings& f) { return f.counts().trusted; }},
    {"Minutiae_TrustedLinks", [](Findings& f) { return f.counts().trusted_links; }},
    {"Centre_Strength", [](Findings& f) { return f.pose().strength; }},
    {"Centre_Cover", [](Findings& f) { return f.pose().cover; }},
    {"Centre_Flank", [](Findings& f) { return f.pose().flank; }},
    {"Centre_Offset", [](Findings& f) { return length(f.pose().centre - f.skin.middle) * kMillimetresACell / 10; }},
    {"Stretch_Spread", [](Findings& f) { return f.stretch().spread; }},
    {"Stretch_Across", [](Findings& f) { return std::abs(f.stretch().slope.x); }},
    {"Stretch_Along", [](Findings& f) { return f.stretch().slope.y; }},
    {"Stretch_Anisotropy", [](Findings& f) { return f.stretch().anisotropy; }},
    {"Ridges_Area", [](Findings& f) { return f.skin.area * kMillimetresACell * kMillimetresACell; }},
    {"Ridges_Trust", [](Findings& f) { return f.skin.mean[kTrust]; }},
    {"Ridges_Clarity", [](Findings& f) { return f.skin.mean[kClarity]; }},
    {"Ridges_Coherence", [](Findings& f) { return f.skin.mean[kCoherence]; }},
    {"Ridges_Irregularity", [](Findings& f) { return f.skin.mean[kIrregularity]; }},
    {"Ridges_Steepness", [](Findings& f) { return f.skin.mean[kSteepness]; }},
    {"Ridges_Thickness", [](Findings& f) { return f.skin.mean[kThickness]; }},
    {"Ridges_Imbalance", [](Findings& f) { return f.skin.mean[kImbalance]; }},
    {"Ridges_Frequency", [](Findings& f) { return f.skin.mean[kFrequency]; }},
    {"Ridges_Parallelism", [](Findings& f) { return length(f.flow()); }},
    {"Ridges_Slant", [](Findings& f) { return std::abs(f.flow().y); }},
    {"Ridges_Contrast", [](Findings& f) { return f.skin.contrast; }},
    {"Ridges_Grey", [](Findings& f) { return f.skin.mean[kGrey]; }},
});

constexpr auto kNames = [] {
  std::array<std::string_view, kMeasures.size()> names;
  std::ranges::transform(kMeasures, names.begin(), &Measure::name);
  return names;
}();

Refusal compute(Sample& sample, const Wanted& wanted, std::span<double> values) {
  Findings findings(sample);
  const bool is_bare = findings.skin.area < 1 || findings.skin.contrast < kLeastContrast;
  // A photo's print is blank long before its fingertip is, and such photos still differ in how near they come.
  if (is_bare && !sample.is_photo())
    return findings.skin.cells.height() == 0 ? Refusal::blank : Refusal::little_foreground;
  if (!is_bare && findings.skin.mean[kCoherence] < kLeastCoherence) return Refusal::no_ridges;
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    if (wanted[i]) values[i] = is_bare && i >= kOfThePicture ? 0 : kMeasures[i].value(findings);
  }
  return Refusal::none;
}

}  // namespace

const Family kFamily = {"utility", "1", kNames, compute};

}  // namespace ridgeq::measures::utility
