#include "core/segment/segment.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "core/model/model_file.hpp"
#include "core/segment/zhu2006/secondary.hpp"
#include "prints.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"
#include "support/planes.hpp"
#include "support/reading.hpp"
#include "support/scratch.hpp"
#include "support/shared_data.hpp"
#include "support/targets.hpp"

namespace ridgeq::segment {
namespace {

using test::good_press;
using test::kept;
using testing::HasSubstr;

Segmentation of(const cv::Mat1b& print, SegmentMethod method = SegmentMethod::context) {
  return segment_print(grey_view(print), method);
}

cv::Mat1b real_print(const std::filesystem::path& path) {
  return as_mat(grey_view(test::read_capture(path).view())).clone();
}

TEST(Primary, FindsTheOrientationAndAmplitudeOfStraightRidges) {
  for (int degrees = 0; degrees < 180; degrees += 17) {
    const double angle = degrees * kPi / 180;
    cv::Mat1b ridges(96, 96);
    for (int y = 0; y < 96; ++y) {
      for (int x = 0; x < 96; ++x)
        ridges(y, x) = cvRound(130 + 50 * std::sin((y * std::cos(angle) - x * std::sin(angle)) * 2 * kPi / 9));
    }
    const Segmentation blocks = of(ridges);
    EXPECT_NEAR(std::remainder(blocks.orientation(6, 6) - angle, kPi), 0, 4 * kPi / 180) << degrees;
    EXPECT_GT(blocks.response(6, 6), 0.6) << degrees;
    EXPECT_NEAR(blocks.amplitude(6, 6), 100, 20) << degrees;
    EXPECT_NEAR(blocks.grey(6, 6), 130, 10) << degrees;
  }
}

TEST(Secondary, TakesItsMeansOverThePrimaryForegroundAlone) {
  Segmentation blocks;
  blocks.response = test::plane_of<float>((cv::Mat1f(1, 3) << 0.9, 0.8, 0.1));
  blocks.grey = test::plane_of<float>((cv::Mat1f(1, 3) << 100, 200, 250));
  blocks.amplitude = test::plane_of<float>((cv::Mat1f(1, 3) << 120, 40, 2));
  EXPECT_THAT(SecondaryTerms(blocks, 0.5F).at(1, 0), testing::ElementsAre(1, 200, 150, 40, 80));
  classify({0.5F, {0, 0, 0, 1, -1}}, blocks);
  EXPECT_EQ(blocks.region(0, 0), Region::foreground);
  EXPECT_EQ(blocks.region(1, 0), Region::residue);
  EXPECT_EQ(blocks.region(2, 0), Region::background);
}

TEST(Segment, KeepsTheFingerAndDropsTheResidue) {
  for (int seed = 1; seed <= 3; ++seed) {
    const synth::Print print = good_press({.uneven = 0.5F, .residue = 0.55F}, seed);
    const Segmentation blocks = of(print.image);
    EXPECT_GT(kept(to_mat(blocks.mask()), print.mask), 0.96) << seed;
    EXPECT_LT(kept(to_mat(blocks.mask()), print.residue), 0.06) << seed;
    EXPECT_GT(kept(to_mat(blocks.regions()) == static_cast<int>(Region::residue), print.residue), 0.8) << seed;

    const cv::Mat1b by_paper = to_mat(of(print.image, SegmentMethod::paper).mask());
    EXPECT_GT(kept(by_paper, print.mask), 0.8) << seed;
    EXPECT_LT(kept(by_paper, print.residue), 0.3) << seed;
  }
}

TEST(Segment, KeepsAPrintAsFaintAsResidueWhenItIsAlone) {
  const synth::Print print = good_press({.low_contrast = 0.65F});
  EXPECT_GT(kept(to_mat(of(print.image).mask()), print.mask), 0.95);
}

TEST(Segment, LeavesOutABlot) {
  synth::Print print = good_press();
  print.image(cv::Rect(190, 170, 80, 80)) = 40;
  const Segmentation blocks = of(print.image);
  EXPECT_EQ(to_mat(blocks.regions())(210, 230), static_cast<int>(Region::unrecoverable));
  EXPECT_EQ(to_mat(blocks.mask())(210, 230), 0);
}

TEST(Segment, FindsNothingInBlankOrTinyPictures) {
  for (const cv::Size size : {cv::Size(1, 1), {3, 200}, {200, 5}, {65, 64}, {300, 300}}) {
    for (const int level : {0, 128, 255}) {
      for (const SegmentMethod method : {SegmentMethod::context, SegmentMethod::paper}) {
        const Segmentation blocks = of(cv::Mat1b(size, level), method);
        EXPECT_EQ(to_mat(blocks.mask()).size(), size);
        EXPECT_EQ(cv::countNonZero(to_mat(blocks.mask())), 0) << size << level;
      }
    }
  }
}

TEST(Segment, GivesTheSameBitsOnEveryTarget) {
  const cv::Mat1b print = good_press({.residue = 0.5F}).image(cv::Rect(3, 5, 333, 301));
  const Segmentation expected = of(print.clone());
  test::on_every_target([&] {
    const Segmentation blocks = of(print);
    EXPECT_EQ(cv::norm(as_mat(blocks.orientation), as_mat(expected.orientation)), 0);
    EXPECT_EQ(cv::norm(as_mat(blocks.finger), as_mat(expected.finger)), 0);
  });
}

TEST(Segment, DropsRealResidue) {
  SKIP_WITHOUT_SHARED_DATA();
  const cv::Mat1b mask = to_mat(of(real_print(test::shared_data() / "prints/fvc2004-db2-b/105_4.png")).mask());
  EXPECT_EQ(cv::countNonZero(mask.rowRange(0, 62)), 0);
  EXPECT_EQ(cv::countNonZero(mask.colRange(0, 34)), 0);
  EXPECT_EQ(cv::countNonZero(mask(cv::Rect(90, 130, 160, 220))), 160 * 220);
}

TEST(Segment, KeepsAnInkPrintUnderLettering) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"ink-001-04_1.png", "ink-002-03_2.png", "ink-002-08_2.png"}) {
    const Segmentation blocks = of(real_print(test::shared_data() / "odd-prints" / name));
    EXPECT_GT(cv::countNonZero(to_mat(blocks.mask())),
              20 * cv::countNonZero(to_mat(blocks.regions()) == static_cast<int>(Region::residue)))
        << name;
  }
}

TEST(Segmenter, RefusesOtherAndDamagedFiles) {
  const std::string models = RIDGEQ_SOURCE_DIR "/models/";
  EXPECT_THAT(test::error_of([&] { Segmenter::from_file(models + "mclfiq.rqm"); }), HasSubstr("no segmenter"));
  EXPECT_THAT(test::error_of([&] { Model::from_file(models + "segmenter.rqs"); }), HasSubstr("ridgeq segment"));

  std::vector<std::uint8_t> bytes = read_file(models + "segmenter.rqs");
  model::ModelFile file = model::read_model_file(bytes);
  bytes.back() ^= 1;
  EXPECT_THAT(test::error_of([&] { Segmenter::from_memory(bytes); }), HasSubstr("checksum"));
  const std::size_t signature = std::string(file.parameters.begin(), file.parameters.end()).find("ridgeqN1");
  file.parameters.at(signature + 8) = 9;  // The first layer's source.
  EXPECT_THAT(test::error_of([&] { Segmenter::from_memory(write_model_file(file)); }), HasSubstr("wrong shape"));
}

}  // namespace
}  // namespace ridgeq::segment
