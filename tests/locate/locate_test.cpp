#include <gmock/gmock.h>

#include "scoring.hpp"
#include "support/shared_data.hpp"
#include "support/targets.hpp"

namespace ridgeq::locate {
namespace {

using scene::Shot;
using testing::IsEmpty;
using testing::SizeIs;

const cv::Size kPortrait(300, 400);

cv::Mat3b four_fingers() { return render(test::clear_scene(Shot::four_fingers, 0, kPortrait, true)); }

TEST(Locate, CountsOrdersAndOutlinesFourClosedFingers) {
  const test::SceneFigures figures = test::score_scenes(Shot::four_fingers, 30, kPortrait);
  EXPECT_GE(figures.right_counts, 27);
  EXPECT_GT(figures.overlap / figures.fingertips, 0.9);
  EXPECT_LT(figures.axis_degrees / figures.fingertips, 2);
  EXPECT_LT(figures.width_error / figures.fingertips, 0.045);  // The true width counts what a neighbour hides.
}

TEST(Locate, CountsTheFingertipsOfEveryOtherShot) {
  for (const Shot shot : {Shot::one_finger, Shot::crop, Shot::some_fingers, Shot::hand, Shot::no_finger}) {
    EXPECT_GE(test::score_scenes(shot, 40, kPortrait).right_counts, 32) << names_of(shot)[static_cast<int>(shot)];
  }
}

TEST(Locate, FindsAFingertipThatIsHalfOutsideTheFrame) {
  int found_again = 0;
  for (int number = 0; number < 10; ++number) {
    const scene::Scene scene = test::clear_scene(Shot::crop, number, kPortrait, true);
    const scene::Limb& finger = scene.limbs[counted_fingertips(scene).front().limb];
    const float pixel = finger.width() / 100;
    const cv::Point2f right = -scene::quarter_turn(finger.axis) * pixel;
    const cv::Point2f down = finger.axis * pixel;
    const cv::Point2f origin = finger.tip - (number % 2 == 0 ? down * 60 : right * 110 - down * 60);
    scene::Scene alone = scene;
    alone.limbs = {finger};
    const std::vector<Fingertip> found = find_fingertips(image_view(render(alone, {origin, right, down, {220, 290}})));
    found_again += found.size() == 1 && found[0].direction.y < -0.9F;
    for (const Fingertip& fingertip : found) {
      for (const Vector point : fingertip.outline) EXPECT_GE(std::min(point.x, point.y), -0.5F);
    }
  }
  EXPECT_GE(found_again, 8);
}

TEST(Locate, AnswersInTheUprightPicturesPixels) {
  const cv::Mat3b upright = four_fingers();
  cv::Mat3b stored;
  cv::rotate(upright, stored, cv::ROTATE_90_COUNTERCLOCKWISE);
  cv::cvtColor(stored, stored, cv::COLOR_RGB2BGR);
  ImageView view = image_view(stored);
  view.format = PixelFormat::bgr;
  view.orientation = Orientation::rotate_90;

  const std::vector<Fingertip> expected = find_fingertips(image_view(upright));
  const std::vector<Fingertip> found = find_fingertips(view);
  ASSERT_THAT(expected, SizeIs(4));
  ASSERT_THAT(found, SizeIs(4));
  for (int i = 0; i < 4; ++i) EXPECT_LT(length(found[i].tip - expected[i].tip), 0.5);
}

TEST(Locate, GivesTheSameOutlinesOnEveryTarget) {
  const cv::Mat3b photo = four_fingers();
  const std::vector<Fingertip> expected = find_fingertips(image_view(photo));
  test::on_every_target([&] {
    const std::vector<Fingertip> found = find_fingertips(image_view(photo));
    ASSERT_THAT(found, SizeIs(expected.size()));
    for (std::size_t i = 0; i < found.size(); ++i) EXPECT_EQ(found[i].outline, expected[i].outline);
  });
}

TEST(Locate, FindsNothingInBlankOrNoisyPicturesOfAnySize) {
  for (const cv::Size size : {cv::Size(1, 1), {1, 900}, {4000, 3}, {17, 23}, {640, 480}}) {
    for (const cv::Vec3b& colour : {cv::Vec3b(0, 0, 0), {255, 255, 255}, {214, 166, 142}}) {
      EXPECT_THAT(find_fingertips(image_view(cv::Mat3b(size, colour))), IsEmpty()) << size;
    }
    cv::Mat3b noise(size);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    EXPECT_THAT(find_fingertips(image_view(noise)), IsEmpty()) << size;
  }
}

TEST(RealPhotos, GiveTheExpectedCounts) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<test::ExpectedCount> counts = test::expected_counts();
  std::vector<std::string> wrong;
  for (const auto& [photo, count] : counts) {
    const auto found = find_fingertips(test::read_capture(test::shared_data() / "photos" / photo).view());
    if (found.size() != count) wrong.push_back(photo);
    if (count == 0) {
      EXPECT_THAT(found, IsEmpty()) << photo;
    } else if (photo.starts_with("ten-fingers/")) {
      ASSERT_THAT(found, SizeIs(1)) << photo;
      EXPECT_LT(found[0].direction.y, -0.9F) << photo;
    }
  }
  EXPECT_THAT(wrong, SizeIs(testing::Le(counts.size() / 20)));
}

TEST(RealPhotos, OverlapTheirAuthorsMasks) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* stem : {"1_2", "2_1"})
    EXPECT_GE(test::overlap_with_authors(test::shared_data() / "photos", stem), 0.9);
}

TEST(RealPhotos, OfFourFingersGiveFourInAnyDirection) {
  SKIP_WITHOUT_SHARED_DATA();
  int right = 0;
  for (const cv::Mat3b& cutting : test::four_finger_cuttings(test::shared_data() / "photos")) {
    right += test::right_in_turns(image_view(cutting), 4);
  }
  EXPECT_GE(right, 0.9 * 48);
}

}  // namespace
}  // namespace ridgeq::locate
