#pragma once

#include <cstddef>

#include "nfiq2/measures/column_names.hpp"

namespace ridgeq::measures::iso {

/// A histogram is twelve measures in a row: ten counts, then the mean and the deviation.
inline constexpr std::size_t kBins = 10;
inline constexpr std::size_t kMean = 10;
inline constexpr std::size_t kDeviation = 11;
inline constexpr std::size_t kHistogramSize = 12;

/// Where each measure, or the first of a histogram, stands among the 69.
inline constexpr std::size_t kFda = 0;
inline constexpr std::size_t kMinutiaeNearCentre = 12;
inline constexpr std::size_t kMinutiaeCount = 13;
inline constexpr std::size_t kMinutiaeByMean = 14;
inline constexpr std::size_t kMinutiaeByCertainty = 15;
inline constexpr std::size_t kRegionMean = 16;
inline constexpr std::size_t kLcs = 17;
inline constexpr std::size_t kMeanOfTiles = 29;
inline constexpr std::size_t kMeanGrey = 30;
inline constexpr std::size_t kOcl = 31;
inline constexpr std::size_t kOf = 43;
inline constexpr std::size_t kCoherenceMean = 55;
inline constexpr std::size_t kCoherenceSum = 56;
inline constexpr std::size_t kRvu = 57;
inline constexpr std::size_t kCount = model::kNistMeasures.size();

inline constexpr const auto& kNames = model::kNistMeasures;

}  // namespace ridgeq::measures::iso
