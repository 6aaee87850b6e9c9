#include "nfiq2/measures/iso.hpp"

#include <algorithm>
#include <chrono>

#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {
namespace {

struct MeasureGroup {
  std::string_view name;
  std::size_t first;
  std::size_t count;
  Refusal (*measure)(Analysis& print, Values& values);
};

// In NFIQ 2's order, which decides the reason given where there are several.
constexpr std::array<MeasureGroup, kGroups> kGroupTable = {{
    {"FrequencyDomainAnalysis", kFda, kHistogramSize, frequency_domain},
    {"MinutiaeCount", kMinutiaeNearCentre, 2, minutiae_count},
    {"MinutiaeQuality", kMinutiaeByMean, 2, minutiae_quality},
    {"RegionOfInterestMean", kRegionMean, 1, region_mean},
    {"LocalClarity", kLcs, kHistogramSize, local_clarity},
    {"Contrast", kMeanOfTiles, 2, grey_means},
    {"OrientationCertainty", kOcl, kHistogramSize, orientation_certainty},
    {"OrientationFlow", kOf, kHistogramSize, orientation_flow},
    {"RegionOfInterestCoherence", kCoherenceMean, 2, region_coherence},
    {"RidgeValleyUniformity", kRvu, kHistogramSize, ridge_valley_uniformity},
}};

bool is_blank(Sample& sample) { return sample.shared<Crop>().is_blank(); }

template <Edition kEdition>
struct SharedAnalysis : Analysis {
  explicit SharedAnalysis(Sample& sample) : Analysis(sample, kEdition) {}
};

template <Edition kEdition>
Refusal compute(Sample& sample, const Wanted& wanted, std::span<double> results) {
  if (is_blank(sample)) return Refusal::blank;
  Analysis& print = sample.shared<SharedAnalysis<kEdition>>();
  Values values{};
  for (const MeasureGroup& group : kGroupTable) {
    const Wanted members = Wanted((1U << group.count) - 1) << group.first;
    if ((wanted & members).none()) continue;
    if (const Refusal refusal = group.measure(print, values); refusal != Refusal::none) return refusal;
    std::copy_n(&values[group.first], group.count, &results[group.first]);
  }
  return Refusal::none;
}

}  // namespace

const Family kEdition23 = {"iso", "2.3", kNames, compute<Edition::v2_3>};
const Family kEdition22 = {"iso", "2.2", kNames, compute<Edition::v2_2>};

std::string_view group_name(std::size_t group) { return kGroupTable.at(group).name; }

Report report(Sample& sample, Edition edition) {
  using Clock = std::chrono::steady_clock;
  if (is_blank(sample)) return {.refusal = Refusal::blank};
  Report report;
  Clock::time_point start = Clock::now();
  Analysis print(sample, edition);
  for (std::size_t group = 0; group < kGroups; ++group) {
    report.refusal = kGroupTable[group].measure(print, report.values);
    if (report.refusal != Refusal::none) return report;
    const Clock::time_point end = Clock::now();
    report.milliseconds[group] = std::chrono::duration<double, std::milli>(end - std::exchange(start, end)).count();
  }
  report.grey_deviation = print.grey_deviation();
  report.region_pixels = pixel_count(print.region());
  return report;
}

}  // namespace ridgeq::measures::iso
