#include <gmock/gmock.h>

#include "ridgeq/lab/scenes.hpp"
#include "scoring.hpp"
#include "support/scratch.hpp"

namespace ridgeq::scene {
namespace {

using testing::HasSubstr;

TEST(Scene, IsTheSamePictureAtAnySize) {
  for (int number = 0; number < 4; ++number) {
    Scene scene = test::clear_scene(Shot::hand, number, {200, 300}, true);
    scene.camera.noise = scene.camera.sharpening = scene.camera.denoising = 0;
    const cv::Mat3b enlarged = render(scene, scene.frame.through({{-0.25, -0.25}, {0.5, 0}, {0, 0.5}}, {400, 600}));
    cv::Mat3b shrunk;
    cv::resize(enlarged, shrunk, {200, 300}, 0, 0, cv::INTER_AREA);
    EXPECT_GT(cv::PSNR(shrunk, render(scene)), 28);
  }
}

TEST(Scene, MasksAgreeWithTheTrueAxesAndLieInOrder) {
  for (int number = 0; number < 20; ++number) {
    const Scene scene = test::clear_scene(Shot::four_fingers, number, {200, 300});
    const std::vector<TrueFingertip> truths = counted_fingertips(scene);
    cv::Mat1f covered = cv::Mat1f::zeros(scene.frame.size);
    for (const TrueFingertip& truth : truths) {
      const cv::Mat1f mask = true_mask(scene, truth.limb, scene.frame, true);
      covered += mask;
      const cv::Moments moments = cv::moments(mask);
      EXPECT_NEAR(moments.m00 / (truth.length * truth.width * truth.shown), 0.88, 0.1);
      const cv::Point2f centre = cv::Point2d(moments.m10, moments.m01) / moments.m00;
      EXPECT_LT(cv::norm(truth.tip - truth.direction * 0.55F * truth.length - centre), 0.4 * truth.width);
    }
    EXPECT_LE(cv::norm(covered, cv::NORM_INF), 1.001);
    EXPECT_GT(truths[0].direction.cross(truths[3].tip - truths[0].tip), 0);
  }
}

TEST(Scene, WithoutAFingerHasNoFingertips) {
  for (int number = 0; number < 50; ++number) {
    EXPECT_TRUE(true_fingertips(test::clear_scene(Shot::no_finger, number, {200, 300})).empty());
  }
}

TEST(Scene, PrintsShowAsRidgesAtFullSize) {
  Scene scene = test::clear_scene(Shot::crop, 0, {300, 400}, true);
  scene.camera.noise = 0;
  Random random(1);
  add_prints(random, scene);
  const cv::Mat3b ridged = render(scene);
  scene.lighting.relief.contrast = 0;
  cv::Mat3b difference;
  cv::absdiff(ridged, render(scene), difference);
  const cv::Mat pad = true_mask(scene, counted_fingertips(scene).front().limb, scene.frame, true) > 0.5;
  EXPECT_GT(cv::mean(difference, pad)[1], 1);  // Real photos of four fingers have 1 to 6.
}

TEST(Scenes, AreWrittenWithTheirTruthWhateverTheThreads) {
  const test::Scratch scratch;
  Options options{scratch.path("one"), 3, 7, Shot::crop, 120, 160, false, 1, {}};
  io::TableReader table(generate(options), {{"file"}, {"finger"}});
  int rows = 0;
  for (; table.next(); ++rows) {
    const std::string stem = std::filesystem::path(table.text(0)).stem();
    const Capture mask =
        test::read_capture(options.out / "truth/masks" / (stem + "-" + std::string(table.text(2)) + ".png"));
    EXPECT_EQ(mask.image.height(), 160);
  }
  EXPECT_GE(rows, 3);
  EXPECT_THAT(test::error_of([&] { generate(options); }), HasSubstr("choose another folder"));

  options.out = scratch.path("two");
  options.threads = 2;
  generate(options);
  EXPECT_EQ(read_file(scratch.path("one/scene-0003.jpg")), read_file(scratch.path("two/scene-0003.jpg")));
  options.width = 5;
  EXPECT_THAT(test::error_of([&] { generate(options); }), HasSubstr("give sides of 32 to 5000"));
}

}  // namespace
}  // namespace ridgeq::scene
