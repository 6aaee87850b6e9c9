// The expected values were worked out once from the same pictures, with scikit-image (LBP, GLCM), OpenCV (SIFT), SciPy
// (median, DCT, convex hull) and NumPy (Fourier transforms, and the patterns that no library has).

#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "catalogue/selection.hpp"
#include "methods/qmf/bliinds.hpp"
#include "methods/qmf/gabor.hpp"
#include "methods/qmf/minutiae.hpp"
#include "methods/qmf/patches.hpp"
#include "methods/qmf/pet_hat.hpp"
#include "methods/qmf/qmf.hpp"
#include "methods/qmf/sift.hpp"
#include "methods/qmf/texture.hpp"
#include "support/ridge_pattern.hpp"
#include "support/targets.hpp"

namespace ridgeq::measures::qmf {
namespace {

using test::render;
using testing::DoubleNear;
using testing::Pointwise;

int scrambled(int x, int y) { return (x * 7919 + y * 104729 + x * y * 31) % 1009; }

Plane<std::uint8_t> weave() {
  return render(136, 119, [](int x, int y) {
    return 30 + 6 * std::abs((3 * x + y + (x * x + 2 * y * y) / 64) % 32 - 16) +
           3 * std::abs((x * y / 16 + 2 * y) % 48 - 24) + scrambled(x, y) % 23;
  });
}

int cloud(int x, int y) {
  const auto corner = [&](int right, int down) {
    return (scrambled(x / 7 + right, y / 7 + down) % 200 + 28) * (right ? x % 7 : 7 - x % 7) *
           (down ? y % 7 : 7 - y % 7);
  };
  return (corner(0, 0) + corner(1, 0) + corner(0, 1) + corner(1, 1)) / 49;
}

/// One number that any moved count changes.
double digest(const Histogram& histogram) {
  double sum = 0;
  for (double bin = 1; const double count : histogram) sum += count * std::pow(bin++, 2);
  return sum;
}

Measured measure(GreyView print, const std::vector<MeasureName>& names = names_of("qmf", "1")) {
  Sample sample(print);
  return Selection(names).measure(sample);
}

double feature(GreyView print, const std::string& name) { return measure(print, {{"qmf", "1", name}}).values.at(0); }

TEST(QmfTexture, HistogramsEqualTheOutsideOnes) {
  const InkedRegion region(weave().view());
  test::on_every_target([&] {
    EXPECT_EQ(digest(lbp(region)), 406677877);
    EXPECT_EQ(digest(median_lbp(region)), 402788836);
    EXPECT_EQ(digest(four_patch_lbp(region)), 1580893);
    EXPECT_EQ(digest(completed_lbp(region)), 1328546351);
    EXPECT_EQ(digest(relational_string(region)), 41679205);
  });
}

TEST(QmfTexture, HaralickStatisticsEqualScikitImages) {
  std::vector<double> found;
  for (const auto& [energy, entropy, moment, correlation] : glcm(InkedRegion(weave().view()))) {
    found.insert(found.end(), {energy, entropy, moment, correlation});
  }
  EXPECT_THAT(found, Pointwise(DoubleNear(1e-8), {0.02411787, 5.48153276, 0.43780400, 0.59591615,  //
                                                  0.03580729, 5.06513333, 0.63292405, 0.81665547,  //
                                                  0.02294512, 5.57629118, 0.45343056, 0.55020042,  //
                                                  0.01970314, 5.81846228, 0.30004735, -0.08244100}));
}

TEST(QmfTexture, FourierMagnitudesIgnoreAQuarterTurn) {
  const Plane<std::uint8_t> picture = weave();
  const auto turned = render(119, 136, [&](int x, int y) { return picture(135 - y, x); });
  EXPECT_THAT(lbp_fourier(lbp(InkedRegion(turned.view()))),
              Pointwise(DoubleNear(1e-12), lbp_fourier(lbp(InkedRegion(picture.view())))));
}

TEST(QmfFeatures, HaveTheirValuesUnderTheirNames) {
  const Plane<std::uint8_t> picture = weave();
  const std::map<std::string, double> exact = {{"QMF_Patch_Count", 56},
                                               {"QMF_Patch_RmsMean", 35.3347932},
                                               {"QMF_Patch_RmsStdDev", 1.1680290},
                                               {"QMF_Patch_RmsMedian", 35.3592116},
                                               {"QMF_Patch_RmsSkewness", -0.0993684},
                                               {"QMF_MedianLBP_Uniform", 0.4788062},
                                               {"QMF_LBP", 6.1226727},
                                               {"QMF_FourPatchLBP", 3.8268922},
                                               {"QMF_CompletedLBP", 7.0180896},
                                               {"QMF_GLCM", 0.2593879},
                                               {"QMF_LBPFourier", 4.3110187},
                                               {"QMF_LRS", 5.4687135},
                                               {"QMF_MedianLBP", 5.3100604},
                                               {"GreyDeviation", 35.3767592}};
  for (const auto& [name, value] : exact) EXPECT_NEAR(feature(picture.view(), name), value, 1e-6) << name;

  // These were filtered with the whole spectrum and transformed back, whereas ours leaves out the finest waves.
  const std::map<std::string, double> filtered = {{"QMF_Gabor2", 0.365944},
                                                  {"QMF_Gabor4", 0.304423},
                                                  {"QMF_Gabor8", 0.203668},
                                                  {"QMF_Gabor16", 0.117335},
                                                  {"PetHatWavelet", 12.07534}};
  for (const auto& [name, value] : filtered) EXPECT_NEAR(feature(picture.view(), name), value, 0.002 * value) << name;
}

TEST(QmfBliinds, StatisticsEqualSciPys) {
  InkedRegion region(weave().view());
  EXPECT_THAT(bliinds_statistics(region),
              Pointwise(DoubleNear(0.006), {0.7872, 0.4709, 1.1996, 1.6160, 0.7062, 0.9468, 0.0524, 0.1797,  //
                                            1.0845, 0.6000, 1.0186, 1.3628, 0.5395, 0.8211, 0.0406, 0.1456,  //
                                            1.2285, 0.6025, 0.9904, 1.3528, 0.5661, 0.8292, 0.0377, 0.1348}));
}

TEST(QmfGabor, AWaveExcitesItsOwnFilter) {
  for (const int orientation : {0, 3, 8, 13}) {
    const double angle = orientation * std::numbers::pi / 16;
    const auto wave = [&](int x, int y) {
      return std::lround(128 + 100 * std::cos(2 * std::numbers::pi / 9 * (x * std::cos(angle) + y * std::sin(angle))));
    };
    InkedRegion region(render(85, 85, wave).view());
    const Plane<float> energies = Spectra(region).energies(gabor_bank(8));
    const float* middle = energies.row(12);
    EXPECT_EQ(std::max_element(middle, middle + energies.width()) - middle, 4 * kGaborOrientations + orientation);
    // The window spreads the wave a little beyond the wavelet's peak.
    EXPECT_NEAR(pet_hat(Spectra(region)), 100 / std::numbers::sqrt2, 10);
  }
}

TEST(QmfSift, FindsABlobAtItsPlaceAndScale) {
  for (const double sigma : {3.0, 5.0, 9.0}) {
    const auto blob = [&](int x, int y) {
      return std::lround(220 - 180 * std::exp(-(std::pow(x - 60.3, 2) + std::pow(y - 64.4, 2)) / (2 * sigma * sigma)));
    };
    const std::vector<Keypoint> points = ScaleSpace(InkedRegion(render(128, 128, blob).view()).greys()).keypoints(5);
    ASSERT_EQ(points.size(), 1);
    EXPECT_NEAR(points[0].x, 60.3, 0.15);
    EXPECT_NEAR(points[0].y, 64.4, 0.15);
    EXPECT_NEAR(points[0].scale, sigma / std::exp2(1.0 / 6), 0.03 * sigma);  // The lower of the two Gaussians.
  }
}

TEST(QmfSift, AgreesWithOpenCvsInTheSameOctaves) {
  InkedRegion region(render(255, 255, cloud).view());
  const std::vector<Keypoint> points = ScaleSpace(region.greys()).keypoints(255 * 0.04F / 3);
  EXPECT_NEAR(static_cast<double>(points.size()), 353, 18);
  for (const Keypoint& theirs : {Keypoint{17.0F, 19.5F, 5.3F},
                                 {58.2F, 176.4F, 3.75F},
                                 {98.1F, 148.3F, 2.98F},
                                 {133.6F, 246.9F, 3.21F},
                                 {182.9F, 127.3F, 7.72F},
                                 {222.5F, 184.0F, 3.85F}}) {
    const auto distance = [&](const Keypoint& p) {
      return std::hypot(p.x - theirs.x, p.y - theirs.y, p.scale - theirs.scale);
    };
    EXPECT_LT(distance(std::ranges::min(points, {}, distance)), 0.1 * theirs.scale);
  }
  const auto [count, dc, mean, deviation] = sift_features(region);
  EXPECT_NEAR(dc / std::sqrt(128 * count), 0.0591, 0.003);
  EXPECT_NEAR(mean, 3.01, 0.15);
  EXPECT_NEAR(deviation, 0.99, 0.15);
}

TEST(QmfSift, ADescriptorTurnsWithThePicture) {
  const ScaleSpace upright(InkedRegion(render(129, 129, cloud).view()).greys());
  const ScaleSpace turned(InkedRegion(render(129, 129, [](int x, int y) { return cloud(128 - y, x); }).view()).greys());
  const std::vector<Keypoint> points = upright.keypoints(8);
  ASSERT_GT(points.size(), 10);
  for (const Keypoint& point : points) {
    const std::array one = descriptor_of(upright, point);
    const std::array other = descriptor_of(turned, {point.y, 128 - point.x, point.scale, point.octave, point.layer});
    EXPECT_GT(std::inner_product(one.begin(), one.end(), other.begin(), 0.F), 0.99F);
  }
}

const std::vector<MinutiaPoint> kPoints = {{90, 95, 50},  {10, 20, 0},    {170, 140, 270}, {22, 25, 185},
                                           {40, 150, 90}, {130, 10, 135}, {75, 80, 45},    {100, 70, 300}};

TEST(QmfMinutiae, HaveKnownValues) {
  EXPECT_THAT(minutiae_features(kPoints),
              Pointwise(DoubleNear(1e-6), {8.0, 460.864034, 122.017796, 3.0, 3.0, 4.0, 2.0, 128.840987, 30.669029, 3.0,
                                           1.0, 0.084386, 0.906457, 4.0}));
}

TEST(QmfMinutiae, IgnoreTheOriginAndThoseAfterRossATurnToo) {
  std::vector<MinutiaPoint> shifted, turned;
  for (const auto& [x, y, degrees] : kPoints) {
    shifted.push_back({x + 31, y - 500, degrees});
    turned.push_back(
        {x * std::cos(1) + y * std::sin(1), y * std::cos(1) - x * std::sin(1), degrees + 180 / std::numbers::pi});
  }
  const std::array expected = minutiae_features(kPoints);
  EXPECT_THAT(minutiae_features(shifted), Pointwise(DoubleNear(1e-9), expected));
  for (int index = 7; index < 13; ++index) EXPECT_NEAR(minutiae_features(turned)[index], expected[index], 1e-9);
}

TEST(QmfMinutiae, AreFiniteForFewOrEqualPoints) {
  for (const std::size_t count : {0, 1, 2, 5}) {
    for (const double value : minutiae_features(std::vector(count, kPoints[0]))) EXPECT_TRUE(std::isfinite(value));
  }
}

TEST(QmfFamily, IsTheSameOnEveryTargetAloneAndInAnyWhiteFrame) {
  const Plane<std::uint8_t> print = render(250, 270, test::RidgePattern(1, 250, 270));
  const std::vector<double> all = measure(print.view()).values;
  ASSERT_EQ(all.size(), kNames.size());
  test::on_every_target([&] { EXPECT_EQ(measure(print.view()).values, all); });
  for (std::size_t i = 0; i < all.size(); ++i)
    EXPECT_EQ(feature(print.view(), std::string(kNames[i])), all[i]) << kNames[i];

  Plane<std::uint8_t> framed(400, 333, 255);
  for (int y = 0; y < 270; ++y) std::copy_n(print.row(y), 250, &framed(61, 20 + y));
  EXPECT_EQ(measure(framed.view()).values, all);
}

TEST(QmfFamily, LeavesTheEmptySensorOut) {
  const auto half_empty = [](int x, int y) { return x < 68 ? 60 + 120 * (y / 4 % 2) : 150 + scrambled(x, y) % 5; };
  EXPECT_THAT(patch_features(InkedRegion(render(170, 85, half_empty).view())),
              testing::ElementsAre(20, DoubleNear(60, 0.2), DoubleNear(0, 0.1), DoubleNear(60, 0.2), testing::_));
}

TEST(QmfFamily, RefusesWhatIsNoPrint) {
  EXPECT_EQ(measure(Plane<std::uint8_t>(200, 200, 255).view()).refusal, Refusal::blank);
  EXPECT_EQ(measure(Plane<std::uint8_t>(200, 200, 90).view()).refusal, Refusal::little_foreground);
  EXPECT_EQ(measure(render(250, 250, [](int x, int) { return 40 + 160 * (x / 5 % 2); }).view()).refusal,
            Refusal::few_minutiae);
  for (const auto& [width, height] : {std::pair(2, 2), {16, 300}, {300, 33}, {34, 120}, {51, 51}, {130, 35}}) {
    const Measured measured = measure(render(width, height, cloud).view());
    for (const double value : measured.values) EXPECT_TRUE(std::isfinite(value));
    EXPECT_EQ(measured.refusal == Refusal::little_foreground, std::min(width, height) < 34) << width;
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf
