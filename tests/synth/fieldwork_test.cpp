#include "lab/synth/fieldwork.hpp"

#include <gmock/gmock.h>

#include <opencv2/core.hpp>

namespace ridgeq::synth {
namespace {

cv::Mat1b channel_of(const Master& master, int channel) {
  cv::Mat1b plane;
  cv::extractChannel(master.skin, plane, channel);
  return plane;
}

TEST(Aged, DeepensCreasesAndLeavesTheRidges) {
  const Master young = make_master(Random(1));
  const cv::Mat1b creases = channel_of(young, offsetof(Texel, crease));
  const Master old = aged(Random(2), young, 1);
  EXPECT_EQ(cv::norm(young.skin, aged(Random(2), young, 0).skin), 0);
  EXPECT_EQ(cv::norm(channel_of(young, offsetof(Texel, crease)), creases), 0);
  EXPECT_EQ(cv::norm(channel_of(young, offsetof(Texel, ridge)), channel_of(old, offsetof(Texel, ridge))), 0);
  EXPECT_EQ(cv::countNonZero(channel_of(old, offsetof(Texel, crease)) < creases), 0);
  EXPECT_GT(cv::countNonZero(channel_of(old, offsetof(Texel, crease)) > 160), 2 * cv::countNonZero(creases > 160));
}

TEST(Drops, DarkenDrySkinAndNothingBesideIt) {
  const Master master = make_master(Random(1));
  const Scanner scanner = make_scanner(Random(2), Sensor::optical);
  const Print dry = take_print(Random(3), master, scanner, {.causes = {.dry = 0.9F}});
  const Print sweaty = take_print(Random(3), master, scanner, {.causes = {.dry = 0.9F}, .drops = 1});
  EXPECT_LT(cv::mean(sweaty.image, dry.mask)[0], cv::mean(dry.image, dry.mask)[0] - 15);
  EXPECT_NEAR(cv::mean(sweaty.image, ~dry.mask)[0], cv::mean(dry.image, ~dry.mask)[0],
              2);  // The optics spread the rim.
}

TEST(PressAtSite, ShowsTheSubjectsSkinEachTime) {
  Site site = make_site(Random(4));
  site.dampness = site.firmness = 0.1F;
  Subject subject = make_subject(Random(5), site, make_master(Random(1)));
  subject.sweat = 0;
  const auto greys_of = [&](float dampness) {
    subject.dampness = dampness;
    std::vector<double> greys;
    for (std::uint64_t press = 0; press < 5; ++press) {
      const Print print = press_at_site(Random(press), subject);
      greys.push_back(cv::mean(print.image, print.mask)[0]);
    }
    return greys;
  };
  EXPECT_LT(std::ranges::max(greys_of(0.7F)), std::ranges::min(greys_of(-0.7F)));
}

}  // namespace
}  // namespace ridgeq::synth
