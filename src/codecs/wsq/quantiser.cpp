#include "codecs/wsq/quantiser.hpp"

#include <algorithm>
#include <cmath>

namespace ridgeq::codecs::wsq {
namespace {

constexpr int kCoarsestSubbands = 4;
constexpr double kLeastVariance = 1.01;
constexpr double kLoadingFactor = 2.5;
constexpr float kBinCentre = 0.44F;
constexpr float kZeroBinRatio = 1.2F;
constexpr double kLargestIndex = 32000;
constexpr double kWidestBin = 50000;  // With the zero bin, the most that the table's 16 bits hold.

double variance(View<const float> samples) {
  const double count = 1.0 * samples.width * samples.height;
  double sum = 0;
  double squares = 0;
  for (int y = 0; y < samples.height; ++y) {
    for (const double sample : std::span(samples.row(y), samples.width)) {
      sum += sample;
      squares += sample * sample;
    }
  }
  return count < 2 ? 0 : (squares - sum * sum / count) / (count - 1);
}

/// Taken over the middle of each subband, where the finger is, unless the middle is all but blank, or tiny.
std::vector<double> variances(std::span<const Plane<float>> subbands) {
  const auto of_middle = [](const Plane<float>& subband) {
    const int width = subband.width();
    const int height = subband.height();
    return variance(subband.view().crop({width / 8, 9 * height / 32, 3 * width / 4, 7 * height / 16}));
  };
  double coarse = 0;
  for (const Plane<float>& subband : subbands.first(kCoarsestSubbands)) coarse += of_middle(subband);
  const bool whole = coarse < 20000 || std::min(subbands[0].width(), subbands[0].height()) < 8;
  std::vector<double> result;
  for (const Plane<float>& subband : subbands) result.push_back(whole ? variance(subband.view()) : of_middle(subband));
  return result;
}

double relative_width(int subband, double variance) {
  constexpr std::array kFinestWeights{1.32, 1.08, 1.42, 1.08, 1.32, 1.42, 1.08, 1.08};
  const int finest = subband - (kCodedSubbands - static_cast<int>(kFinestWeights.size()));
  return subband < kCoarsestSubbands ? 1 : 10 / ((finest < 0 ? 1 : kFinestWeights[finest]) * std::log(variance));
}

struct Demand {
  int subband = 0;
  double share = 0;  ///< Of all samples.
  double deviation = 0;
  double relative_width = 0;
};

/// What all relative widths are divided by to meet the rate. Subbands that would get no bits do not count.
double fineness(std::vector<Demand> demands, double bits_per_pixel) {
  double factor = 1;
  while (!demands.empty()) {
    double share = 0;
    double bits = 0;
    for (const Demand& demand : demands) {
      share += demand.share;
      bits += demand.share * std::log2(demand.deviation / demand.relative_width);
    }
    factor = std::exp2((bits_per_pixel - bits) / share - 1) / kLoadingFactor;
    const auto starved = [&](const Demand& d) { return d.relative_width / factor >= 2 * kLoadingFactor * d.deviation; };
    if (std::erase_if(demands, starved) == 0) break;
  }
  return factor;
}

float peak(const Plane<float>& subband) {
  float most = 0;
  for (int y = 0; y < subband.height(); ++y) {
    for (const float sample : std::span(subband.row(y), subband.width())) most = std::max(most, std::abs(sample));
  }
  return most;
}

}  // namespace

Quantisation choose_bins(std::span<const Plane<float>> subbands, const Band& tree, double bits_per_pixel) {
  const std::vector<double> spread = variances(subbands);
  std::vector<Demand> demands;
  for (const Band* band : subbands_of(tree)) {
    const int k = band->first_subband;
    if (k >= kCodedSubbands || spread[k] < kLeastVariance) continue;
    demands.push_back({k, std::pow(0.25, band->depth), std::sqrt(spread[k]), relative_width(k, spread[k])});
  }
  const double factor = fineness(demands, bits_per_pixel);
  Quantisation quantisation{.bin_centre = kBinCentre};
  for (const Demand& demand : demands) {
    // At high rates the specification's widths would overflow the 16 bits of an index.
    const double narrowest = peak(subbands[demand.subband]) / kLargestIndex;
    const auto width = static_cast<float>(std::clamp(demand.relative_width / factor, narrowest, kWidestBin));
    quantisation.subbands[demand.subband] = {width, kZeroBinRatio * width};
  }
  return quantisation;
}

void quantise(const Plane<float>& subband, Quantisation::Bins bins, std::vector<std::int16_t>& indices) {
  if (bins.width == 0) return;
  const std::size_t start = indices.size();
  indices.resize(start + std::size_t{1} * subband.width() * subband.height());
  std::int16_t* out = &indices[start];
  for (int y = 0; y < subband.height(); ++y) {
    for (const float sample : std::span(subband.row(y), subband.width())) {
      // Within the zero bin, the quotient is between -1 and 0.
      const float size = (std::abs(sample) - bins.zero_width / 2) / bins.width + 1;
      *out++ = static_cast<std::int16_t>(std::copysign(size, sample));
    }
  }
}

}  // namespace ridgeq::codecs::wsq
