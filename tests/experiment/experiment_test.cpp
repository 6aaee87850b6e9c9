#include "ridgeq/lab/experiment.hpp"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "io/listing.hpp"
#include "lab/experiment/degrade.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/lab/synth.hpp"
#include "support/scratch.hpp"

namespace ridgeq::experiment {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Degrade, EachCauseDoesWhatItSays) {
  cv::Mat3b stripes(96, 96, cv::Vec3b::all(100));
  for (int x = 0; x < stripes.cols; x += 8) stripes.colRange(x, x + 4) = cv::Vec3b::all(140);
  const auto look = [&](const synth::PhotoCauses& causes) {
    const std::vector<Decoded> decoded = decode(degrade(synth::Random(1), stripes, 320, causes));
    const cv::Mat1b grey = upright_mat(decoded[0].capture.view());
    cv::Scalar mean, deviation;
    cv::meanStdDev(grey, mean, deviation);
    return cv::Vec3d(mean[0], deviation[0], grey.cols);
  };
  EXPECT_LT(cv::norm(look({}) - cv::Vec3d(120, 20, 96)), 5);
  EXPECT_LT(look({.blur = 1})[1], 4);
  EXPECT_LT(look({.darkness = 1})[0], 25);
  EXPECT_GT(look({.glare = 1})[0], 220);
  EXPECT_EQ(look({.distance = 1})[2], 24);
}

class Experiment : public testing::Test {
 protected:
  Experiment() {
    options.out = scratch.path("results");
    options.degraded_copies = 2;
    options.synthetic_fingers = 2;
  }

  std::string make_set(const std::string& name, synth::Kind kind) {
    synth::Options set;
    set.out = scratch.path(name);
    set.kind = kind;
    set.fingers = 2;
    set.captures = 2;
    set.quality = {90, 100};
    set.framing = synth::Framing::fingertip;
    generate(set);
    return set.out;
  }

  std::string program(const std::string& body) {
    const std::string path = scratch.write("matcher", "#!/bin/sh\n" + body + "\n");
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  test::Scratch scratch;
  Options options;
};

TEST_F(Experiment, ReportsEachKindOfDataWithEachMatcher) {
  options.photos = {make_set("phone", synth::Kind::photo)};
  options.prints = {make_set("scanner", synth::Kind::print)};
  options.matchers = {{"flat", program(R"(sed '1s/$/,score/; 2,$s/$/,1/' "$2")")}};
  const std::vector<std::string> names = all_files({options.prints, {}, false, {}});
  options.scores = {
      scratch.write("given/scanner/flat.csv", "probe,reference,score\n" + names[0] + ',' + names[1] + ",7\n")};
  const Summary summary = run(options);

  std::vector<std::tuple<std::string, std::size_t, std::size_t>> mated;
  for (const Group& group : summary.groups) {
    ASSERT_EQ(group.evaluation.results.size(), 2 * 3);
    mated.emplace_back(group.name, group.evaluation.sets[0].mated, group.evaluation.sets[1].mated);
    EXPECT_TRUE(fs::exists(options.out / (group.name + ".html")));
  }
  // Two copies each of a finger's two photos give four pairs, not six.
  EXPECT_EQ(mated, (decltype(mated){{"photos", 2, 2}, {"degraded", 8, 8}, {"synthetic", 30, 30}, {"prints", 2, 1}}));
  EXPECT_EQ(summary.groups[0].evaluation.sets[0].eer.value, 0);
  EXPECT_THAT(to_text(summary), HasSubstr("Unseen synthetic fingers"));
  EXPECT_THAT(test::error_of([&] { run(options); }), HasSubstr("new or empty folder"));
}

TEST_F(Experiment, NamesTheCause) {
  scratch.write("loose/finger.png", "");
  options.photos = {scratch.path("loose")};
  EXPECT_THAT(test::error_of([&] { run(options); }), HasSubstr("finger.png is not named FINGER_CAPTURE"));
  options.photos = {};
  options.synthetic_fingers = 1;
  options.matchers = {{"broken", program("exit 3")}};
  EXPECT_THAT(test::error_of([&] { run(options); }), HasSubstr("the matcher broken failed"));
}

}  // namespace
}  // namespace ridgeq::experiment
