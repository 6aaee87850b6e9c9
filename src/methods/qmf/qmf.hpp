#pragma once

#include <array>
#include <string_view>

#include "core/model/family.hpp"

/// Yao, Le Bars, Charrier and Rosenberger 2015, "Fingerprint Quality Assessment Combining Blind Image Quality, Texture
/// and Minutiae Features".
namespace ridgeq::measures::qmf {

inline constexpr std::size_t kFirstOfMinutiae = 22;
inline constexpr std::size_t kFeatures = 36;

// clang-format off
inline constexpr std::array<std::string_view, kFeatures + 2> kNames = {
    // Table 1.
    "QMF_BLIINDS", "QMF_SIFT_Count", "QMF_SIFT_DC", "QMF_SIFT_ScaleMean", "QMF_SIFT_ScaleStdDev", "QMF_Patch_Count",
    "QMF_Patch_RmsMean", "QMF_Patch_RmsStdDev", "QMF_Patch_RmsMedian", "QMF_Patch_RmsSkewness", "QMF_MedianLBP_Uniform",
    // Table 2.
    "QMF_LBP", "QMF_FourPatchLBP", "QMF_CompletedLBP", "QMF_GLCM", "QMF_LBPFourier", "QMF_Gabor2", "QMF_Gabor4",
    "QMF_Gabor8", "QMF_Gabor16", "QMF_LRS", "QMF_MedianLBP",
    // Table 3, with six after Ross et al. before its last.
    "QMF_Minutiae_Count", "QMF_Minutiae_DftMean", "QMF_Minutiae_DftStdDev", "QMF_Minutiae_InRectangle",
    "QMF_Minutiae_InCircle", "QMF_Minutiae_HalvesRms", "QMF_Minutiae_QuartersMedian", "QMF_Minutiae_HullSize",
    "QMF_Minutiae_Spacing", "QMF_Minutiae_PeakDensity", "QMF_Minutiae_OpposedPairs", "QMF_Minutiae_Agreement",
    "QMF_Minutiae_OrientationSpread", "QMF_Minutiae_BlockScore",
    // The paper's references, but for OCL and orientation flow, which are among the ISO measures.
    "GreyDeviation", "PetHatWavelet"};
// clang-format on

extern const Family kFamily;

/// The 24 statistics behind QMF_BLIINDS.
extern const Family kBliindsFamily;

}  // namespace ridgeq::measures::qmf
