// The ground truth is checked against the pictures by means that share nothing with the generator.

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "lab/synth/population.hpp"
#include "nfiq2/minutiae/extract.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::synth {
namespace {

using Type = Landmark::Feature;

Options flawless() {
  Options options;
  options.quality = {100, 100};
  options.framing = Framing::fingertip;
  options.sensor = Sensor::optical;
  options.light = Light::flash;
  return options;
}

/// The doubled angle of the ridges, as a vector, from the picture's gradients.
cv::Mat2f measured_flow(const cv::Mat& picture, double sigma) {
  cv::Mat1f dx;
  cv::Mat1f dy;
  cv::Scharr(picture, dx, CV_32F, 1, 0);
  cv::Scharr(picture, dy, CV_32F, 0, 1);
  cv::Mat2f flow;
  cv::merge(std::vector<cv::Mat>{dy.mul(dy) - dx.mul(dx), -2 * dx.mul(dy)}, flow);
  cv::GaussianBlur(flow, flow, {}, sigma);
  return flow;
}

/// The Poincaré index in half turns: 1 for each core within the circle, and -1 for each delta.
int half_turns(const cv::Mat2f& flow, cv::Point2f centre, float radius) {
  const auto at = [&](int step) {
    const float angle = static_cast<float>(step) * 5 * kDegree;
    return cv::Point2f(flow(cv::Point(centre + radius * cv::Point2f(std::cos(angle), std::sin(angle)))));
  };
  double turned = 0;
  for (int step = 0; step < 72; ++step) turned += std::atan2(at(step).cross(at(step + 1)), at(step).dot(at(step + 1)));
  return cvRound(turned / (2 * kPi));
}

struct Agreement {
  int truths = 0;
  int found = 0;
  int same_way = 0;
  int same_type = 0;

  void add(const cv::Mat1b& picture, const std::vector<Landmark>& landmarks, const cv::Mat1b& region) {
    const std::vector<minutiae::Minutia> extracted = minutiae::extract(grey_view(picture));
    for (const Landmark& truth : landmarks) {
      if (!truth.is_minutia() || region(cv::Point(truth.at)) == 0) continue;
      ++truths;
      const auto distance = [&](const auto& m) { return cv::norm(cv::Point2f(cv::Point(m.x, m.y)) - truth.at); };
      const minutiae::Minutia nearest = std::ranges::min(extracted, {}, distance);
      if (distance(nearest) > 8) continue;
      ++found;
      const float angle = static_cast<float>(nearest.angle) * kPi / 128;
      same_way += truth.direction.dot({std::cos(angle), -std::sin(angle)}) > std::cos(30 * kDegree);
      same_type += (nearest.type == minutiae::Type::ending) == (truth.type == Type::ending);
    }
  }
};

cv::Mat1b inner(const cv::Mat1b& mask, int margin) {
  cv::Mat1b eroded;
  cv::erode(mask, eroded, cv::Mat1b(2 * margin + 1, 2 * margin + 1, 1), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  return eroded;
}

TEST(Master, EachPatternHasItsSingularPointsWhereTheRidgesTurn) {
  constexpr std::array kCores{0, 1, 1, 1, 2};
  for (int pattern = 0; pattern < 5; ++pattern) {
    const Master master = make_master(Random(pattern), static_cast<Pattern>(pattern));
    EXPECT_EQ(std::ranges::count(master.landmarks, Type::core, &Landmark::type), kCores[pattern]);
    EXPECT_EQ(std::ranges::count(master.landmarks, Type::delta, &Landmark::type), kCores[pattern]);
    cv::Mat1b ridges;
    cv::extractChannel(master.skin, ridges, 0);
    const cv::Mat2f flow = measured_flow(ridges, 4);
    for (const Landmark& point : master.landmarks) {
      if (point.is_minutia()) continue;
      int expected = 0;
      for (const Landmark& other : master.landmarks) {
        if (!other.is_minutia() && cv::norm(other.at - point.at) < 16) expected += other.type == Type::core ? 1 : -1;
      }
      EXPECT_EQ(half_turns(flow, point.at, 16), expected) << name_of(master.pattern);
    }
  }
}

TEST(Master, ALeftLoopHasItsDeltaOnTheRight) {
  const Master master = make_master(Random(7), Pattern::left_loop);
  EXPECT_GT(std::ranges::find(master.landmarks, Type::delta, &Landmark::type)->at.x, master.centre.x + 15);
}

TEST(Print, AnExtractorFindsTheTrueMinutiae) {
  Agreement agreement;
  double square_millimetres = 0;
  for (int number = 1; number <= 8; ++number) {
    const Print print = scan(flawless(), make_finger(flawless(), number), 1);
    const cv::Mat1b region = inner(print.mask, 20);
    agreement.add(print.image, print.landmarks, region);
    square_millimetres += cv::countNonZero(region) * std::pow(25.4 / 500, 2);
  }
  EXPECT_NEAR(agreement.truths / square_millimetres, 0.22, 0.07);
  EXPECT_GT(agreement.found, 0.8 * agreement.truths);
  EXPECT_GT(agreement.same_way, 0.93 * agreement.found);
  EXPECT_GT(agreement.same_type, 0.65 * agreement.found);
}

TEST(Print, TrueOrientationFollowsTheRidgesOfATurnedAndDraggedFinger) {
  Options options = flawless();
  options.causes = {{"rotation", 70}, {"distortion", 90}};
  const Print print = scan(options, make_finger(options, 2), 1);
  const cv::Mat2f flow = measured_flow(print.image, 4);
  const cv::Mat1b region = inner(print.mask, 12);
  std::vector<float> errors;
  for (int y = kCell / 2; y < region.rows; y += kCell) {
    for (int x = kCell / 2; x < region.cols; x += kCell) {
      const float doubled = std::atan2(flow(y, x)[1], flow(y, x)[0]) - 2 * print.orientation(y / kCell, x / kCell);
      if (region(y, x) != 0) errors.push_back(std::abs(std::remainder(doubled, 2 * kPi)) / 2);
    }
  }
  EXPECT_LT(cv::mean(errors)[0], 5 * kDegree);
}

TEST(Print, ResidueLiesBesideTheFingerAndIsFainter) {
  Options options = flawless();
  const Finger finger = make_finger(options, 3);
  options.causes = {{"partial", 40}};
  const Print clean = scan(options, finger, 1);
  options.causes["residue"] = 60;
  const Print soiled = scan(options, finger, 1);

  EXPECT_EQ(cv::countNonZero(clean.residue), 0);
  EXPECT_EQ(cv::countNonZero(clean.mask != soiled.mask), 0);
  EXPECT_EQ(cv::countNonZero(soiled.mask & soiled.residue), 0);
  EXPECT_GT(cv::countNonZero(soiled.residue), 10000);
  const cv::Mat1b neither = inner(~(soiled.mask | soiled.residue), 25);
  EXPECT_LE(cv::norm(clean.image, soiled.image, cv::NORM_INF, neither), 2);
  const auto deviation = [&](const cv::Mat1b& mask) {
    cv::Scalar result;
    cv::meanStdDev(soiled.image, cv::noArray(), result, mask);
    return result[0];
  };
  EXPECT_NEAR(deviation(soiled.residue) / deviation(soiled.mask), 0.45, 0.15);
}

TEST(Photo, BrightLinesCarryTheTrueMinutiae) {
  Agreement agreement;
  for (int number = 1; number <= 6; ++number) {
    const Photo photo = photograph(flawless(), make_finger(flawless(), number), 1);
    cv::Mat1b green;
    cv::extractChannel(as_mat(photo.image.view()), green, 1);
    cv::Mat1b smooth;
    cv::GaussianBlur(green, smooth, {}, 4);
    cv::addWeighted(smooth, 8, green, -8, 128, green);
    agreement.add(green, photo.landmarks, inner(photo.mask, 60));
  }
  EXPECT_GT(agreement.found, 0.6 * agreement.truths);
  EXPECT_GT(agreement.same_way, 0.85 * agreement.found);
  EXPECT_GT(agreement.same_type, 0.6 * agreement.found);
}

TEST(Photo, IsTheMirrorImageOfThePrint) {
  Options options = flawless();
  options.pattern = Pattern::left_loop;
  const Photo photo = photograph(options, make_finger(options, 1), 1);
  const auto place = [&](Type type) { return std::ranges::find(photo.landmarks, type, &Landmark::type)->at; };
  EXPECT_LT(as_point(photo.fingertip.direction).cross(place(Type::delta) - place(Type::core)), -15);
}

}  // namespace
}  // namespace ridgeq::synth
