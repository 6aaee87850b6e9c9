#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "io/table.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"
#include "support/scratch.hpp"

namespace ridgeq::synth {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Options few(const std::string& out = {}, Kind kind = Kind::photo) {
  Options options;
  options.out = out;
  options.kind = kind;
  options.fingers = 3;
  options.captures = 2;
  options.framing = Framing::fingertip;
  return options;
}

std::map<std::string, std::vector<std::uint8_t>> contents(const fs::path& folder) {
  std::map<std::string, std::vector<std::uint8_t>> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

TEST(Generate, OutputDependsOnTheSeedAndNotOnTheThreads) {
  const test::Scratch scratch;
  for (const Kind kind : {Kind::photo, Kind::print}) {
    const auto run = [&](int threads, std::uint64_t seed) {
      Options options = few(scratch.path(), kind);
      options.threads = threads;
      options.seed = seed;
      EXPECT_EQ(generate(options).samples, 6);
      return contents(options.out);
    };
    const auto first = run(1, 1);
    EXPECT_EQ(first.size(), 3 + 6 * (kind == Kind::photo ? 2 : 5));
    EXPECT_TRUE(first == run(3, 1));
    EXPECT_FALSE(first == run(1, 2));
  }
}

TEST(Generate, TheTableGivesTheQualityAndCausesAskedFor) {
  const test::Scratch scratch;
  Options options = few(scratch.path());
  options.quality = {100, 100};
  options.causes = {{"low_contrast", 35}};
  io::TableReader table(generate(options).table, {{"file"}});
  ASSERT_TRUE(table.next());
  EXPECT_EQ(table.text(table.column({"file"})), "0001_1.jpg");
  EXPECT_EQ(table.number(table.column({"quality"})), 100);
  EXPECT_EQ(table.number(table.column({"low_contrast"})), 35);
  EXPECT_EQ(table.number(table.column({"dirt"})), 0);
}

TEST(Generate, RefusesToOverwriteOtherFilesOrToGuessAtOptions) {
  const test::Scratch scratch;
  Options options = few(scratch.path());
  const std::string mine = scratch.write("0002_1.jpg", "mine");
  const auto error = [&] { return test::error_of([&] { generate(options); }); };
  EXPECT_THAT(error(), HasSubstr("would be overwritten"));
  EXPECT_EQ(read_file(mine).size(), 4);
  options.causes = {{"wet", 50}};
  EXPECT_THAT(error(), HasSubstr("wet is no fault of a photo"));
  options.quality = {60, 40};
  EXPECT_THAT(error(), HasSubstr("the highest quality is 40; give 60 to 100"));
}

TEST(Causes, AllGrowAsTheQualityFalls) {
  for (int seed = 0; seed < 50; ++seed) {
    const PhotoCauses best = photo_causes(Random(seed), 100);
    const PhotoCauses fair = photo_causes(Random(seed), 66);
    const PhotoCauses poor = photo_causes(Random(seed), 33);
    float worst = 0;
    for (const auto& field : kPhotoCauses) {
      EXPECT_EQ(best.*field.strength, 0);
      EXPECT_LE(fair.*field.strength, 0.34);
      EXPECT_GE(poor.*field.strength, fair.*field.strength);
      worst = std::max(worst, poor.*field.strength);
    }
    EXPECT_GT(worst, 0.56);
  }
}

struct Looks {
  double brightness;
  double detail;
  double area;
};

Looks looks_with(const std::string& cause, Kind kind) {
  Options options = few({}, kind);
  options.quality = {100, 100};
  options.causes = {{cause, 80}};
  options.sensor = Sensor::optical;
  static const Finger finger = make_finger(options, 4);
  cv::Mat1f grey;
  cv::Mat1b mask;
  if (kind == Kind::photo) {
    const Photo photo = photograph(options, finger, 1);
    cv::Mat1b green;
    cv::extractChannel(as_mat(photo.image.view()), green, 1);
    green.convertTo(grey, CV_32F);
    mask = photo.mask;
  } else {
    const Print print = scan(options, finger, 1);
    print.image.convertTo(grey, CV_32F);
    mask = print.mask;
  }
  const double area = cv::countNonZero(mask);
  cv::erode(mask, mask, cv::Mat1b(41, 41, 1));
  cv::Mat1f fine;
  cv::Mat1f coarse;
  cv::GaussianBlur(grey, fine, {}, 1);
  cv::GaussianBlur(grey, coarse, {}, 2);
  return {cv::mean(grey, mask)[0], cv::mean(cv::abs(fine - coarse), mask)[0], area};
}

TEST(Causes, EachChangesAPhotoAsItsNameSays) {
  const auto with = [](const char* cause) { return looks_with(cause, Kind::photo); };
  const Looks plain = with("");
  for (const char* cause : {"blur", "motion", "low_contrast", "wear"}) {
    EXPECT_LT(with(cause).detail, 0.65 * plain.detail) << cause;
    EXPECT_NEAR(with(cause).brightness, plain.brightness, 6) << cause;
  }
  EXPECT_LT(with("darkness").brightness, 45);
  EXPECT_GT(with("glare").brightness, 235);
  EXPECT_LT(with("distance").area, plain.area / 9);
  EXPECT_LT(with("cut_off").area, plain.area * 0.7);
}

TEST(Causes, EachChangesAPrintAsItsNameSays) {
  const auto with = [](const char* cause) { return looks_with(cause, Kind::print); };
  const Looks plain = with("");
  for (const char* cause : {"dry", "light_press"}) EXPECT_GT(with(cause).brightness, plain.brightness + 25) << cause;
  for (const char* cause : {"wet", "hard_press"}) EXPECT_LT(with(cause).brightness, plain.brightness - 25) << cause;
  for (const char* cause : {"partial", "off_centre"}) EXPECT_LT(with(cause).area, 0.75 * plain.area) << cause;
  for (const char* cause : {"blur", "low_contrast"}) EXPECT_LT(with(cause).detail, 0.4 * plain.detail) << cause;
}

}  // namespace
}  // namespace ridgeq::synth
