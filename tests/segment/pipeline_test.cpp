#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "io/files.hpp"
#include "prints.hpp"
#include "ridgeq/lab/accuracy.hpp"
#include "ridgeq/lab/match.hpp"
#include "ridgeq/minutiae.hpp"
#include "ridgeq/model.hpp"
#include "ridgeq/segment.hpp"
#include "support/reading.hpp"
#include "support/scratch.hpp"

namespace ridgeq {
namespace {

using test::good_press;
using test::kept;
using testing::ElementsAre;
using testing::HasSubstr;

AssessOptions print_at(double ppi) {
  AssessOptions options;
  options.input = Input::print;
  options.ppi = ppi;
  return options;
}

std::vector<Assessment> assessed(const cv::Mat1b& print) {
  return assess(image_view(print), Model::built_in("default"), print_at(500));
}

cv::Mat1b mask_of(const cv::Mat1b& print, const AssessOptions& options = print_at(500)) {
  return as_mat(find_foreground(image_view(print), options).mask.view()).clone();
}

/// Two presses on a platen wide enough for a slap, the second at `contrast` of the first.
std::pair<cv::Mat1b, cv::Mat1b> side_by_side(double contrast) {
  const synth::Print first = good_press({}, 1);
  const synth::Print second = good_press({}, 2);
  cv::Mat1b scan;
  cv::Mat1b mask;
  cv::hconcat(first.image, cv::Mat1b(second.image * contrast + 235 * (1 - contrast)), scan);
  cv::hconcat(first.mask, second.mask, mask);
  return {scan, mask};
}

TEST(PrintFeedback, NamesEachFaultAndNoOther) {
  const auto codes = [](const synth::PrintCauses& causes) { return assessed(good_press(causes).image).at(0).feedback; };
  EXPECT_THAT(codes({}), ElementsAre());
  EXPECT_THAT(codes({.dry = 0.85F}), ElementsAre(Feedback::too_dry));
  EXPECT_THAT(codes({.wet = 0.85F}), ElementsAre(Feedback::too_wet));
  EXPECT_THAT(codes({.partial = 0.9F}), ElementsAre(Feedback::small_area));
  EXPECT_THAT(codes({.off_centre = 0.9F}), ElementsAre(Feedback::off_centre));
  EXPECT_THAT(codes({.low_contrast = 0.95F}), ElementsAre(Feedback::low_contrast));
  EXPECT_THAT(codes({.residue = 0.6F}), ElementsAre(Feedback::residue));
}

TEST(Foreground, HasTheSizeOfAResampledInput) {
  const synth::Print print = good_press({.residue = 0.5F});
  cv::Mat1b fine;
  cv::resize(print.image, fine, {}, 2, 2);
  cv::Mat1b mask = mask_of(fine, print_at(1000));
  ASSERT_EQ(mask.size(), fine.size());
  cv::resize(mask, mask, print.image.size(), 0, 0, cv::INTER_NEAREST);
  EXPECT_LT(cv::countNonZero(mask != mask_of(print.image)), 0.015 * mask.total());
}

TEST(Foreground, ResidueIsNoSecondFinger) {
  const auto [scan, truth] = side_by_side(0.45);
  const std::vector<Assessment> fingers = assessed(scan);
  ASSERT_EQ(fingers.size(), 1);
  EXPECT_THAT(fingers[0].feedback, ElementsAre(Feedback::residue));
  EXPECT_EQ(cv::countNonZero(mask_of(scan).colRange(460, 920)), 0);
}

TEST(Foreground, KeepsEveryFingerOfASlap) {
  const auto [even, truth] = side_by_side(1);
  EXPECT_EQ(assessed(even).size(), 2);
  EXPECT_GT(kept(mask_of(even), truth), 0.96);

  AssessOptions thumbs = print_at(500);
  thumbs.position = 15;
  EXPECT_GT(kept(mask_of(side_by_side(0.45).first, thumbs), truth), 0.9);
}

TEST(Foreground, WritesMasksAndPicturesUnderNamesOfTheirOwn) {
  const test::Scratch scratch;
  const synth::Print print = good_press({.residue = 0.5F});
  BatchOptions batch;
  for (const char* name : {"a.png", "a.regions.png"}) {
    write_file(batch.inputs.paths.emplace_back(scratch.path(name)), encode_png(image_view(print.image), 500));
  }
  write_masks(batch, {.segmenter = {}, .picture = true}, scratch.path("out"),
              [](const auto&, const auto& remarks) { EXPECT_TRUE(remarks.empty()); });
  const auto image = [&](const char* name) { return as_mat(test::read_capture(scratch.path(name)).view()).clone(); };
  EXPECT_EQ(cv::norm(image("out/a.png"), mask_of(print.image)), 0);
  EXPECT_EQ(cv::norm(image("out/a.regions~2.png"), mask_of(print.image)), 0);
  const cv::Scalar residue = cv::mean(image("out/a.regions.png"), print.residue);
  EXPECT_GT(residue[0], 1.5 * residue[2]);
}

TEST(Minutiae, NoneComeFromResidueOnceSegmented) {
  const synth::Print print = good_press({.residue = 0.7F});
  const std::vector<Decoded> file = decode(encode_png(image_view(print.image), 500));
  const auto count = [&](bool segment, const cv::Mat1b& area) {
    return std::ranges::count_if(find_minutiae(file[0].capture, {}, {.segment = segment}),
                                 [&](const FoundMinutia& m) { return area(m.y, m.x) != 0; });
  };
  EXPECT_GT(count(false, print.residue), 8);
  EXPECT_EQ(count(true, print.residue), 0);
  EXPECT_GT(count(true, print.mask), 0.7 * std::ranges::count_if(print.landmarks, &synth::Landmark::is_minutia));
}

TEST(Minutiae, OnceSegmentedHaveTheirTrueDirectionsAndTypes) {
  const synth::Print print = good_press();
  int paired = 0, same_way = 0, same_type = 0;
  for (const FoundMinutia& found : find_minutiae(image_view(print.image), print_at(500), {.segment = true})) {
    for (const synth::Landmark& truth : print.landmarks) {
      if (!truth.is_minutia() || cv::norm(truth.at - cv::Point2f(found.x, found.y)) > 6) continue;
      ++paired;
      same_way += dot(as_vector(truth.direction), unit_at(-found.angle * kPi / 128)) > 0.9F ? 1 : 0;
      same_type += (found.type == 1) == (truth.type == synth::Landmark::Feature::ending) ? 1 : 0;
    }
  }
  EXPECT_GT(paired, 25);
  EXPECT_GT(same_way, 0.9 * paired);
  EXPECT_GT(same_type, 0.6 * paired);
}

TEST(Matcher, DoesNotMatchTheFingerThatLeftTheResidue) {
  const test::Scratch scratch;
  const cv::Mat1b earlier = good_press().image;
  const synth::Scanner scanner{.size = earlier.size(), .paper = 235, .ink = 40, .blur = 0.7F, .noise = 2};
  const cv::Mat1b now = take_print(synth::Random(3), synth::make_master(synth::Random(903)), scanner, {}).image;
  cv::Mat1b both;
  cv::hconcat(now, cv::Mat1b(earlier * 0.5 + 117.5), both);
  write_file(scratch.path("earlier_1.png"), encode_png(image_view(earlier), 500));
  write_file(scratch.path("now_1.png"), encode_png(image_view(both), 500));
  const auto score = [&](bool segment) {
    match::Options options;
    options.folder = scratch.path("");
    options.out = scratch.path(segment ? "with.csv" : "without.csv");
    options.segment = segment;
    match::compare_files(options);
    const std::string csv = test::text_of(options.out);
    return std::stod(csv.substr(csv.rfind(',') + 1));
  };
  EXPECT_GT(score(false), 50);
  EXPECT_LT(score(true), 15);
}

TEST(Accuracy, CountsLostAndSpuriousMinutiae) {
  const test::Scratch scratch;
  evaluate::TruthOptions options;
  options.truth = scratch.write(
      "truth.csv", "file,x,y,angle\na.png,10,10,250\na.png,50,50,0\na.png,90,90,0\na.png,200,9,0\nb.png,5,5,0\n");
  // Two near the first, which take it once; one turned about; one too far; one exact.
  options.minutiae = {scratch.write(
      "found.csv",
      "file;x;y;angle\nx/a.wsq;12;12;4\nx/a.wsq;9;9;250\nx/a.wsq;50;50;128\nx/a.wsq;90;103;0\nx/a.wsq;200;9;0\n")};
  const evaluate::Accuracy accuracy = evaluate::against_truth(options);
  EXPECT_EQ(accuracy.minutiae.at(0).lost, 3);
  EXPECT_EQ(accuracy.minutiae.at(0).spurious, 3);
  EXPECT_DOUBLE_EQ(accuracy.minutiae.at(0).error_index, (5.0 / 4 + 1) / 2);
  EXPECT_THAT(accuracy.notes, ElementsAre(HasSubstr("count as lost")));

  options.minutiae = {scratch.write("sets.csv", "file,x,y\none/a.png,1,1\ntwo/a.png,1,1\n")};
  EXPECT_THAT(test::error_of([&] { evaluate::against_truth(options); }), HasSubstr("same name"));
}

TEST(Accuracy, CountsThePixelsOfMasks) {
  const test::Scratch scratch;
  const auto write_columns = [&](const std::string& folder, int first, int end, int width = 10) {
    cv::Mat1b mask(10, width, std::uint8_t{0});
    mask.colRange(first, end) = 255;
    std::filesystem::create_directories(scratch.path(folder));
    write_file(scratch.path(folder + "/a.png"), encode_png(image_view(mask)));
  };
  write_columns("truth/masks", 0, 4);
  write_columns("truth/residue", 4, 6);
  write_columns("found", 1, 5);
  evaluate::TruthOptions options;
  options.truth = scratch.path("");
  options.masks = {scratch.path("found")};
  EXPECT_THAT(to_csv(evaluate::against_truth(options)), testing::EndsWith(",1,0.2,0.75,0.5,0\n"));
  write_columns("found", 1, 5, 11);
  EXPECT_THAT(test::error_of([&] { evaluate::against_truth(options); }), HasSubstr("input's size"));
}

}  // namespace
}  // namespace ridgeq
