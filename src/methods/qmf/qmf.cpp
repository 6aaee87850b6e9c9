#include "methods/qmf/qmf.hpp"

#include "methods/qmf/bliinds.hpp"
#include "methods/qmf/gabor.hpp"
#include "methods/qmf/minutiae.hpp"
#include "methods/qmf/patches.hpp"
#include "methods/qmf/pet_hat.hpp"
#include "methods/qmf/sift.hpp"
#include "methods/qmf/statistics.hpp"
#include "methods/qmf/texture.hpp"
#include "nfiq2/measures/analysis.hpp"
#include "nfiq2/measures/crop.hpp"

namespace ridgeq::measures::qmf {
namespace {

constexpr std::size_t kFewestPatches = 9;
constexpr double kFewestMinutiae = 6;
constexpr double kUsualDominance = 0.2;

/// A print, and what several features need of it, each worked out on first use.
struct MeasuredPrint {
  explicit MeasuredPrint(Sample& sample) : sample(sample), region(sample.shared<iso::Crop>().pixels) {}

  const Spectra& spectra() { return spectra_ ? *spectra_ : spectra_.emplace(region); }
  const Histogram& patterns() { return patterns_ ? *patterns_ : patterns_.emplace(lbp(region)); }
  const Histogram& median_patterns() { return median_ ? *median_ : median_.emplace(median_lbp(region)); }

  Sample& sample;
  InkedRegion region;

 private:
  std::optional<Spectra> spectra_;
  std::optional<Histogram> patterns_;
  std::optional<Histogram> median_;
};

std::vector<MinutiaPoint> minutiae_of(GreyView print) {
  std::vector<MinutiaPoint> points;
  for (const minutiae::Minutia& found : minutiae::extract_whole(print)) {
    points.push_back({static_cast<double>(found.x), static_cast<double>(found.y), found.angle * 360.0 / 256});
  }
  points.resize(std::min(points.size(), kMostMinutiae));
  return points;
}

Refusal refusal_of(Sample& sample) {
  if (sample.shared<iso::Crop>().is_blank()) return Refusal::blank;
  return sample.shared<MeasuredPrint>().region.patches().size() < kFewestPatches ? Refusal::little_foreground
                                                                                 : Refusal::none;
}

Refusal compute(Sample& sample, const Wanted& wanted, std::span<double> values) {
  if (const Refusal refusal = refusal_of(sample); refusal != Refusal::none) return refusal;
  MeasuredPrint& print = sample.shared<MeasuredPrint>();
  InkedRegion& region = print.region;

  // In the order of kNames. A step runs only if one of its features is wanted.
  std::size_t next = 0;
  const auto several = [&](const auto& step) {
    constexpr std::size_t kCount = std::tuple_size_v<decltype(step())>;
    if ((wanted >> next & Wanted((1U << kCount) - 1)).any()) std::ranges::copy(step(), &values[next]);
    next += kCount;
  };
  const auto one = [&](const auto& step) { several([&] { return std::array{step()}; }); };

  one([&] { return bliinds(bliinds_statistics(region)); });
  several([&] { return sift_features(region); });
  several([&] { return patch_features(region); });
  one([&] { return uniform_share(print.median_patterns()); });

  one([&] { return entropy_of(print.patterns()); });
  one([&] { return entropy_of(four_patch_lbp(region)); });
  one([&] { return entropy_of(completed_lbp(region)); });
  one([&] { return orderliness(glcm(region)); });
  one([&] { return entropy_of(lbp_fourier(print.patterns())); });
  for (const int scales : {2, 4, 8, 16}) one([&] { return gabor_dominance(print.spectra(), scales); });
  one([&] { return entropy_of(relational_string(region)); });
  one([&] { return entropy_of(print.median_patterns()); });

  bool mere_stripes = false;
  several([&] {
    const std::array features = minutiae_features(minutiae_of(sample.shared<iso::Crop>().pixels));
    // A weighted sum would give full marks to clear stripes. A faint print without minutiae is rightly poor by it.
    mere_stripes = features[0] < kFewestMinutiae && gabor_dominance(print.spectra(), 2) > kUsualDominance;
    return features;
  });

  one([&] { return iso::Analysis(sample, iso::Edition::v2_3).grey_deviation(); });
  one([&] { return pet_hat(print.spectra()); });
  return mere_stripes ? Refusal::few_minutiae : Refusal::none;
}

#define RIDGEQ_POOLED(prefix) prefix "_Mean", prefix "_Tenth"
#define RIDGEQ_SCALE(prefix)                                                                              \
  RIDGEQ_POOLED(prefix "_Shape"), RIDGEQ_POOLED(prefix "_Variation"), RIDGEQ_POOLED(prefix "_BandRatio"), \
      RIDGEQ_POOLED(prefix "_Orientation")
constexpr std::array<std::string_view, 24> kBliindsNames = {RIDGEQ_SCALE("BLIINDS_Full"), RIDGEQ_SCALE("BLIINDS_Half"),
                                                            RIDGEQ_SCALE("BLIINDS_Quarter")};

Refusal compute_bliinds(Sample& sample, const Wanted& /*wanted*/, std::span<double> values) {
  const Refusal refusal = refusal_of(sample);
  if (refusal == Refusal::none)
    std::ranges::copy(bliinds_statistics(sample.shared<MeasuredPrint>().region), values.begin());
  return refusal;
}

}  // namespace

const Family kFamily = {"qmf", "1", kNames, compute};
const Family kBliindsFamily = {"bliinds", "1", kBliindsNames, compute_bliinds};

}  // namespace ridgeq::measures::qmf
