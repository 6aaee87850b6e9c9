#include "core/contact/scan.hpp"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "opencv/convert.hpp"
#include "ridgeq/files.hpp"
#include "support/reading.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::contact {
namespace {

using testing::ElementsAre;

/// An oval of concentric ridges.
void press(cv::Mat1b& scan, cv::Point centre, cv::Size half_size, double period = 9, int contrast = 100) {
  const cv::Rect box = cv::Rect(centre - cv::Point(half_size), half_size * 2) & cv::Rect({}, scan.size());
  for (int y = box.y; y < box.br().y; ++y) {
    std::uint8_t* row = scan[y];
    for (int x = box.x; x < box.x + box.width; ++x) {
      const double dx = x - centre.x;
      const double dy = y - centre.y;
      if (std::hypot(dx / half_size.width, dy / half_size.height) > 1) continue;
      row[x] = cvRound(250 - contrast * (1 + std::cos(2 * CV_PI * std::hypot(dx, dy) / period)));
    }
  }
}

cv::Mat1b print_at(double ppi, double period_at_500 = 9) {
  const double scale = ppi / 500;
  cv::Mat1b print(cvRound(400 * scale), cvRound(320 * scale), 250);
  press(print, print.size() / 2, print.size() * 2 / 5, period_at_500 * scale);
  return print;
}

const std::vector<cv::Point> kTips{{330, 560}, {650, 380}, {970, 420}, {1270, 680}};

/// Four fingers, each with its middle joint below a crease, on a card with a heading.
cv::Mat1b slap(int missing = -1, int faint = -1) {
  cv::Mat1b scan(1400, 1600, 250);
  for (int i = 0; i < 4; ++i) {
    if (i == missing) continue;
    press(scan, kTips[i], {135, 210}, 9, i == faint ? 11 : 100);
    press(scan, kTips[i] + cv::Point(0, 385), {125, 165}, 10, i == faint ? 11 : 100);
  }
  cv::putText(scan, "FOUR FINGERS TAKEN TOGETHER", {200, 90}, cv::FONT_HERSHEY_SIMPLEX, 2, 0, 6);
  return scan;
}

Scan prints_of(const cv::Mat1b& grey, const Facts& facts = {}) { return contact::prints_of(grey_view(grey), facts); }

cv::Point2d centre_of(const ScannedFinger& finger) {
  return as_point(finger.to_input(position(finger.print.width(), finger.print.height()) / 2));
}

std::vector<int> positions_of(const Scan& scan) {
  std::vector<int> positions;
  for (const ScannedFinger& finger : scan.fingers) positions.push_back(finger.position.value_or(-1));
  return positions;
}

Facts at_position(int position, std::vector<int> absent = {}) {
  return {Resolution{}, position, {std::move(absent), {}, {}}};
}

TEST(Resolution, TheCallerGoesBeforeTheRecordAndTheRecordBeforeTheFile) {
  Capture capture;
  EXPECT_FALSE(facts_of(capture).resolution);
  capture.ppi = 600;
  capture.origin.density = {600, 300, Density::Unit::inch};
  EXPECT_EQ(code(facts_of(capture).resolution->source), "file");
  EXPECT_EQ(prints_of(cv::Mat1b(300, 600, 255), facts_of(capture)).fingers.at(0).print.size(), (Size{500, 500}));
  capture.origin.record_density = {600, 600, Density::Unit::inch};
  EXPECT_EQ(code(facts_of(capture).resolution->source), "record");
  EXPECT_EQ(facts_of(capture, 1000).resolution->ppi, 1000);
  capture.ppi = 2;
  EXPECT_FALSE(facts_of(capture).resolution);
}

TEST(Resolution, IsEstimatedOnlyWhereTheRidgesContradict500) {
  for (const double ppi : {250, 1000, 2000}) {
    const Scan scan = prints_of(print_at(ppi));
    EXPECT_EQ(scan.resolution.ppi, ppi);
    EXPECT_EQ(scan.resolution.source, PpiSource::estimated);
    EXPECT_NEAR(scan.fingers.at(0).to_input.right.x, ppi / 500, 0.002 * ppi / 500);
    EXPECT_NEAR(scan.fingers.at(0).to_input.down.y, ppi / 500, 0.002 * ppi / 500);
  }
  cv::Mat1b noise(400, 400);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  for (const cv::Mat1b& grey :
       {print_at(500, 6.2), print_at(500, 13.8), noise, cv::Mat1b(900, 900, 255), cv::Mat1b(1, 1, 9)}) {
    const Scan scan = prints_of(grey);
    EXPECT_EQ(scan.resolution.source, PpiSource::assumed);
    EXPECT_EQ(cv::norm(as_mat(scan.fingers.at(0).print), grey), 0);
  }
}

TEST(Resolution, ResamplingKeepsTheRidgesAndTheirPlace) {
  const cv::Mat1b standard = print_at(500);
  cv::Mat1b doubled;
  cv::resize(standard, doubled, {}, 2, 2, cv::INTER_CUBIC);
  const ScannedFinger finger = std::move(prints_of(doubled, facts_of({}, 1000)).fingers.at(0));
  EXPECT_GT(cv::PSNR(as_mat(finger.print), standard), 38);
  EXPECT_EQ(finger.outline().at(0), (Vector{-0.5, -0.5}));
  EXPECT_EQ(finger.outline().at(2), (Vector{639.5, 799.5}));
  EXPECT_TRUE(prints_of(standard, facts_of({}, 1)).fingers.empty());
}

TEST(Slap, GivesUprightTipsFromLeftToRight) {
  const cv::Mat1b upright = slap();
  for (const double degrees : {0, 22, -30}) {
    const cv::Matx23d turn = cv::getRotationMatrix2D_({800, 700}, degrees, 1);
    cv::Mat1b turned;
    cv::warpAffine(upright, turned, turn, upright.size(), cv::INTER_CUBIC, cv::BORDER_CONSTANT, 250);
    const Scan scan = prints_of(turned);
    ASSERT_THAT(positions_of(scan), ElementsAre(-1, -1, -1, -1)) << degrees;
    for (int i = 0; i < 4; ++i) {
      const ScannedFinger& finger = scan.fingers[i];
      EXPECT_LT(cv::norm(centre_of(finger) - cv::Point2d(turn * cv::Vec3d(kTips[i].x, kTips[i].y, 1))), 20) << degrees;
      EXPECT_NEAR(std::asin(finger.to_input.down.x) * 180 / CV_PI, degrees, 4);
      EXPECT_NEAR(finger.print.height(), 460, 40);
    }
  }
}

TEST(Slap, TakesPositionsFromTheRecordAndNeverGuesses) {
  EXPECT_THAT(positions_of(prints_of(slap(), at_position(13))), ElementsAre(2, 3, 4, 5));
  EXPECT_THAT(positions_of(prints_of(slap(-1, 3), at_position(14))), ElementsAre(10, 9, 8, 7));
  const cv::Mat1b three = slap(1);
  EXPECT_THAT(positions_of(prints_of(three, at_position(14, {9}))), ElementsAre(10, 8, 7));
  EXPECT_THAT(positions_of(prints_of(three, at_position(14))), ElementsAre(-1, -1, -1));
  EXPECT_THAT(positions_of(prints_of(three, at_position(2))), ElementsAre(2));
  EXPECT_THAT(positions_of(prints_of(cv::Mat1b(900, 1600, 255), at_position(13))), ElementsAre(13));
}

TEST(Slap, TakesPartialFingersAndFurtherPositionsFromTheRecord) {
  EXPECT_THAT(positions_of(prints_of(slap(), at_position(51))), ElementsAre(2, 3, 4, 5));
  EXPECT_THAT(positions_of(prints_of(slap(), at_position(55))), ElementsAre(8, 7, 2, 3));
  Facts injured = at_position(13);
  injured.slap.partial = {3};
  EXPECT_THAT(positions_of(prints_of(slap(), injured)), ElementsAre(2, 3, 4, 5));
  EXPECT_THAT(positions_of(prints_of(slap(1), injured)), ElementsAre(2, 4, 5));
}

TEST(Slap, TheRecordsBoxesNameItsFingers) {
  Facts boxed = at_position(13);
  for (const int i : {3, 0, 2})
    boxed.slap.boxes.push_back({2 + i, kTips[i].x - 150, kTips[i].y - 230, kTips[i].x + 150, kTips[i].y + 230});
  const Scan scan = prints_of(slap(1), boxed);
  ASSERT_THAT(positions_of(scan), ElementsAre(2, 4, 5));
  EXPECT_NEAR(centre_of(scan.fingers[1]).x, kTips[2].x, 20);
}

TEST(Slap, PartsTouchingThumbsButNoRolledPrint) {
  cv::Mat1b thumbs(750, 800, 250);
  press(thumbs, {230, 380}, {175, 260});
  press(thumbs, {570, 380}, {175, 260});
  EXPECT_THAT(positions_of(prints_of(thumbs, at_position(15))), ElementsAre(6, 1));
  thumbs = 250;
  press(thumbs, {205, 380}, {165, 260});
  press(thumbs, {595, 380}, {165, 260});
  EXPECT_EQ(prints_of(thumbs).fingers.size(), 2);

  cv::Mat1b rolled(1100, 1000, 250);
  press(rolled, {500, 500}, {390, 420});
  press(rolled, {1050, 500}, {150, 300});
  EXPECT_EQ(prints_of(rolled).fingers.size(), 1);
  rolled.colRange(900, 1000) = 250;
  cv::line(rolled, {490, 0}, {510, 1100}, 250, 36);
  EXPECT_EQ(prints_of(rolled).fingers.size(), 1);
}

TEST(RealScans, OrdinaryPrintsAreLeftAsTheyAre) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* folder : {"prints", "odd-prints"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::shared_data() / folder)) {
      if (!entry.is_regular_file()) continue;
      const Image image = test::read_capture(entry.path()).image;
      const Scan scan = prints_of(as_mat(image.view()));
      const std::size_t prints = entry.path().filename() == "size-800x1001.png" ? 4 : 1;  // It is tiled.
      EXPECT_TRUE(scan.resolution.ppi == 500 && scan.fingers.size() == prints) << entry;
    }
  }
}

TEST(RealScans, EverySlapOfTheRecordsIsSplitAndNothingElse) {
  SKIP_WITHOUT_SHARED_DATA();
  int slaps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::shared_data() / "formats/ansi-nist")) {
    for (const Decoded& image : decode(read_file(entry.path()))) {
      const Capture& capture = image.capture;
      if (capture.image.empty()) continue;
      const int position = capture.position.value();
      const std::size_t fingers = position == 15                     ? 2
                                  : position == 13 || position == 14 ? 4 - capture.slap.absent.size()
                                                                     : 1;
      slaps += fingers > 1 ? 1 : 0;
      const cv::Mat1b grey = as_mat(capture.view());
      EXPECT_EQ(prints_of(grey, facts_of(capture)).fingers.size(), fingers) << entry << position;
      EXPECT_EQ(prints_of(grey).fingers.size(), fingers) << entry << position << " without its record";
    }
  }
  EXPECT_EQ(slaps, 13);
}

}  // namespace
}  // namespace ridgeq::contact
