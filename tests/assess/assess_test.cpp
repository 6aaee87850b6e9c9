#include "ridgeq/assess.hpp"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "assess/finger.hpp"
#include "io/listing.hpp"
#include "opencv/convert.hpp"
#include "photos.hpp"
#include "ridgeq/best.hpp"
#include "ridgeq/minutiae.hpp"
#include "support/shared_data.hpp"

namespace ridgeq {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Model& model() {
  static const Model loaded = Model::built_in();
  return loaded;
}

Assessment only_finger(const ImageView& image) {
  AssessOptions options;
  options.keep_print = true;
  const std::vector<Assessment> fingers = assess(image, model(), options);
  EXPECT_EQ(fingers.size(), 1U);
  EXPECT_EQ(fingers.front().status, Status::ok);
  return fingers.front();
}

TEST(Assess, ScoresAGoodPhotoHighWithNothingToFix) {
  const Assessment good = only_finger(test::photo(1).image.view());
  EXPECT_EQ(good.input, Input::photo);
  EXPECT_GE(good.score, 50);
  EXPECT_THAT(good.feedback, IsEmpty());
  EXPECT_EQ(only_finger(test::photo(1, {{"blur", 90}}).image.view()).score, 0);
}

TEST(Assess, NamesEachCauseFirst) {
  const std::vector<std::tuple<std::string, int, Feedback>> cases{
      {"blur", 85, Feedback::blurred},      {"motion", 85, Feedback::blurred},
      {"darkness", 85, Feedback::too_dark}, {"glare", 75, Feedback::glare},
      {"distance", 85, Feedback::too_far},  {"cut_off", 65, Feedback::cut_off},
      {"roll", 85, Feedback::rolled},       {"low_contrast", 92, Feedback::low_contrast}};
  for (const auto& [cause, strength, expected] : cases) {
    AssessOptions refusing;  // An accepted photo has no advice, and some of these can still be read.
    refusing.min_score = 101;
    const Assessment finger = assess(test::photo(2, {{cause, strength}}).image.view(), model(), refusing).at(0);
    ASSERT_FALSE(finger.feedback.empty()) << cause;
    EXPECT_EQ(code(finger.feedback.front()), code(expected)) << cause;
  }
}

TEST(Assess, GivesTheSameForAFrameInAnyLayout) {
  const synth::PhotoSample photo = test::photo(1);
  const cv::Mat rgb = as_mat(photo.image.view());
  const Assessment upright = only_finger(photo.image.view());

  cv::Mat turned;
  cv::rotate(rgb, turned, cv::ROTATE_90_COUNTERCLOCKWISE);
  cv::cvtColor(turned, turned, cv::COLOR_RGB2BGRA);
  cv::copyMakeBorder(turned, turned, 0, 0, 0, 7, cv::BORDER_CONSTANT);
  ImageView frame(turned.data, rgb.rows, rgb.cols, PixelFormat::bgra, static_cast<std::ptrdiff_t>(turned.step));
  frame.orientation = Orientation::rotate_90;
  const Assessment from_frame = only_finger(frame);
  EXPECT_NEAR(*from_frame.score, *upright.score, 3);
  EXPECT_NEAR(from_frame.outline.front().x, upright.outline.front().x, 2);

  cv::Mat grey;
  cv::cvtColor(rgb, grey, cv::COLOR_RGB2GRAY);
  const Assessment from_grey = only_finger(image_view(grey));
  EXPECT_EQ(from_grey.input, Input::photo);
  EXPECT_NEAR(*from_grey.score, *upright.score, 10);
}

TEST(Assess, TakesAPreparedPrintForAPrint) {
  const Assessment prepared = only_finger(test::photo(1).image.view());
  const Assessment again = only_finger(prepared.print->view());
  EXPECT_EQ(again.input, Input::print);
  EXPECT_EQ(again.ppi, 500);
}

TEST(Assess, GivesReasonsForWhatItCannotScore) {
  EXPECT_EQ(assess(Bytes(), model()).front().status, Status::unreadable);
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(3, 500), cv::Size(640, 480)}) {
    for (const cv::Mat& empty : {cv::Mat(size, CV_8UC3, cv::Scalar(40, 90, 200)), cv::Mat(size, CV_8UC1, 255)}) {
      const Assessment none = assess(image_view(empty), model()).front();
      EXPECT_EQ(none.status, Status::no_finger) << size;
      EXPECT_FALSE(none.score || none.finger);
    }
  }
  EXPECT_EQ(assess(image_view(cv::Mat(2, 40000, CV_8UC1)), model()).front().status, Status::too_large);
  EXPECT_THROW(assess(ImageView(), model()), Error);
  const Image frame(64, 64, PixelFormat::nv21);
  ImageView without_chroma = frame.view();
  without_chroma.planes[1] = {};
  EXPECT_THROW(assess(without_chroma, model()), Error);
}

std::vector<std::optional<int>> positions(int count, bool mirrored, std::optional<Hand> hand,
                                          std::optional<int> given = {}) {
  AssessOptions options;
  options.hand = hand;
  options.position = given;
  std::vector<pipeline::FoundFinger> fingers(count);
  pipeline::name_fingers(fingers, mirrored, options);
  std::vector<std::optional<int>> named;
  for (const pipeline::FoundFinger& finger : fingers) named.push_back(finger.assessment.position);
  return named;
}

TEST(Assess, NamesTheFingersOfAHand) {
  EXPECT_THAT(positions(4, false, Hand::right), ElementsAre(5, 4, 3, 2));
  EXPECT_THAT(positions(5, false, Hand::right), ElementsAre(5, 4, 3, 2, 1));
  EXPECT_THAT(positions(4, false, {}, 14), ElementsAre(7, 8, 9, 10));
  EXPECT_THAT(positions(5, true, Hand::left), ElementsAre(10, 9, 8, 7, 6));
  EXPECT_THAT(positions(1, false, {}, 7), ElementsAre(7));
  EXPECT_THAT(positions(2, false, Hand::left), ElementsAre(std::nullopt, std::nullopt));
}

TEST(Assess, FindsAPhotosMinutiaeWhereTheyAre) {
  synth::PhotoSample photo = test::photo(3);
  Capture capture;
  capture.image = std::move(photo.image);
  const std::vector<FoundMinutia> found = find_minutiae(capture);
  const auto is_true = [&](const FoundMinutia& minutia) {
    return std::ranges::any_of(photo.landmarks, [&](const synth::Landmark& mark) {
      return cv::norm(mark.at - cv::Point2f(minutia.x, minutia.y)) < 10 * photo.ppi / 500;
    });
  };
  ASSERT_GE(found.size(), 20U);
  EXPECT_GE(std::count_if(found.begin(), found.begin() + 20, is_true), 15);
}

std::vector<Assessment> frame_of(const std::vector<std::pair<float, int>>& places_and_scores) {
  std::vector<Assessment> fingers;
  for (const auto& [x, score] : places_and_scores) {
    Assessment& finger = fingers.emplace_back();
    finger.finger = static_cast<int>(fingers.size());
    finger.score = score;
    finger.outline = {{x, 0}, {x + 1, 0}, {x + 1, 2}, {x, 2}};
  }
  return fingers;
}

TEST(BestFrames, FollowsEachFingerThroughMissesAndFalseFinds) {
  BestFrames frames(model());
  EXPECT_THAT(frames.best(), IsEmpty());
  frames.add(frame_of({{0, 50}, {1, 10}}));
  frames.add(frame_of({{0, 40}, {1, 30}}));
  frames.add(frame_of({{1, 70}}));
  frames.add(frame_of({{-5, 99}, {0, 60}, {1, 20}}));
  frames.add(frame_of({}));
  ASSERT_EQ(frames.best().size(), 2U);
  EXPECT_EQ(frames.best()[0].frame, 4U);
  EXPECT_EQ(frames.best()[0].assessment.score, 60);
  EXPECT_EQ(frames.best()[1].frame, 3U);
  EXPECT_EQ(frames.best()[1].assessment.finger, 2);
}

TEST(RealCaptures, AreToldApart) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto expect_kind = [](const std::string& folder, Input expected) {
    Inputs inputs;
    inputs.paths = {test::shared_data() / folder};
    inputs.recursive = true;
    const std::vector<std::string> paths = all_files(inputs);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const std::vector<Decoded> decoded = decode(read_file(paths[i]));
      const Capture& capture = decoded.front().capture;
      EXPECT_EQ(pipeline::kind_of_input(pipeline::Source(capture), {}), expected) << paths[i];
      const cv::Mat1b luma = as_mat(capture.view());
      EXPECT_EQ(pipeline::kind_of_input(pipeline::Source(image_view(luma)), {}), expected) << "grey " << paths[i];
    }
  };
  expect_kind("prints", Input::print);
  for (const char* folder : {"ten-fingers", "labelled-a", "labelled-b", "singles", "hands", "grey"}) {
    expect_kind(std::string("photos/") + folder, Input::photo);
  }
}

}  // namespace
}  // namespace ridgeq
