#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "ridgeq/minutiae.hpp"
#include "ridgeq/ridgeq.h"
#include "ridgeq/ridgeq.hpp"

namespace ridgeq {
namespace {

using testing::HasSubstr;
using Results = std::unique_ptr<ridgeq_results, decltype(&ridgeq_results_free)>;

std::string refusal(ridgeq_error* error) {
  if (error == nullptr) return "no error";
  EXPECT_EQ(ridgeq_error_code(error), RIDGEQ_ERROR_INVALID);
  std::string message = ridgeq_error_message(error);
  ridgeq_error_free(error);
  return message;
}

class CApi : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(ridgeq_model_open(nullptr, nullptr, &model), nullptr);
    ASSERT_EQ(ridgeq_options_new(&options), nullptr);
    ridgeq_options_keep_measures(options, 1);
    ridgeq_options_keep_print(options, 1);
    ASSERT_EQ(photo.format(), PixelFormat::i420);
    frame = {RIDGEQ_I420, photo.width(), photo.height(), 0, 0, {photo.row(0)}, {}};
  }

  void TearDown() override {
    ridgeq_options_free(options);
    ridgeq_model_free(model);
  }

  Results assess_frame(const ridgeq_frame& given) {
    ridgeq_results* results = nullptr;
    EXPECT_EQ(ridgeq_assess_frame(model, &given, options, &results), nullptr);
    return {results, ridgeq_results_free};
  }

  static std::vector<double> measures_of(const Results& results) {
    std::size_t count = 0;
    const double* values = ridgeq_result_measures(ridgeq_results_at(results.get(), 0), &count);
    EXPECT_GE(count, 69U);
    return {values, values + count};
  }

  const std::vector<std::uint8_t> file = read_file(RIDGEQ_SOURCE_DIR "/samples/finger.jpg");
  const Image photo = std::move(decode(file)[0].capture.image);
  ridgeq_frame frame{};
  ridgeq_model* model = nullptr;
  ridgeq_options* options = nullptr;
};

TEST_F(CApi, GivesWhatCppGives) {
  AssessOptions same;
  same.position = 7;
  same.measures = same.keep_print = true;
  const Assessment expected = assess(file, Model::built_in(), same)[0];
  ridgeq_options_set_position(options, 7);
  ridgeq_results* made = nullptr;
  ASSERT_EQ(ridgeq_assess_file(model, file.data(), file.size(), options, &made), nullptr);
  const Results results(made, ridgeq_results_free);
  ASSERT_EQ(ridgeq_results_count(made), 1U);
  EXPECT_EQ(ridgeq_results_at(made, 1), nullptr);

  const ridgeq_result* finger = ridgeq_results_at(made, 0);
  EXPECT_EQ(ridgeq_result_status(finger), RIDGEQ_STATUS_OK);
  EXPECT_EQ(ridgeq_result_score(finger), expected.score);
  EXPECT_EQ(ridgeq_result_finger(finger), 1);
  EXPECT_EQ(ridgeq_result_position(finger), 7);
  EXPECT_EQ(ridgeq_result_input(finger), RIDGEQ_INPUT_PHOTO);
  EXPECT_EQ(ridgeq_result_ppi(finger), expected.ppi);
  EXPECT_EQ(measures_of(results), expected.measures);
  EXPECT_EQ(ridgeq_model_measure_name(model, 0), measure_names(Model::built_in())[0]);
  EXPECT_EQ(ridgeq_model_measure_name(model, expected.measures.size()), nullptr);

  std::size_t points = 0;
  const float* outline = ridgeq_result_outline(finger, &points);
  ASSERT_EQ(points, expected.outline.size());
  EXPECT_EQ(outline[2 * points - 1], expected.outline.back().y);
  const ridgeq_frame print = ridgeq_result_print(finger);
  ASSERT_EQ(print.strides[0] * print.height, expected.print->size());
  EXPECT_EQ(std::memcmp(print.planes[0], expected.print->row(0), expected.print->size()), 0);
}

TEST_F(CApi, GivesVerdictsAndVersions) {
  EXPECT_EQ(ridgeq_model_threshold(model, RIDGEQ_INPUT_PHOTO), 38);
  EXPECT_EQ(ridgeq_model_threshold(model, RIDGEQ_INPUT_PRINT), 38);
  EXPECT_STREQ(ridgeq_model_version(model, RIDGEQ_INPUT_PRINT), "2");
  for (const auto& [threshold, verdict] : {std::pair(-1, RIDGEQ_VERDICT_ACCEPT), {101, RIDGEQ_VERDICT_RETAKE}}) {
    ridgeq_options_set_min_score(options, threshold);
    const Results results = assess_frame(frame);
    EXPECT_EQ(ridgeq_result_verdict(ridgeq_results_at(results.get(), 0)), verdict);
    EXPECT_STREQ(ridgeq_result_model_version(ridgeq_results_at(results.get(), 0)), "2");
  }
}

TEST_F(CApi, TakesVideoRange) {
  const std::size_t luma = std::size_t{1} * photo.width() * photo.height();
  std::vector<std::uint8_t> full(photo.size()), video(photo.size());
  for (std::size_t i = 0; i < photo.size(); ++i) {
    full[i] = i < luma ? photo.row(0)[i] / 2 : 128 + (photo.row(0)[i] - 128) / 2;
    video[i] = std::lround(i < luma ? 16 + full[i] * 219.0 / 255 : 128 + (full[i] - 128) * 224.0 / 255);
  }
  ridgeq_options_set_input(options, RIDGEQ_INPUT_PRINT);
  const auto mean_grey = [&](const std::vector<std::uint8_t>& pixels, int format) {
    const Results results = assess_frame({format, photo.width(), photo.height(), 0, 0, {pixels.data()}, {}});
    const ridgeq_frame print = ridgeq_result_print(ridgeq_results_at(results.get(), 0));
    const int size = print.width * print.height;
    return std::accumulate(print.planes[0], print.planes[0] + size, 0.0) / size;
  };
  ridgeq_options_set_ppi(options, 500);
  ridgeq_options_set_position(options, 2);
  EXPECT_NEAR(mean_grey(video, RIDGEQ_I420 | RIDGEQ_VIDEO_RANGE), mean_grey(full, RIDGEQ_I420), 0.3);
  EXPECT_GT(mean_grey(video, RIDGEQ_I420), mean_grey(full, RIDGEQ_I420) + 3);
}

TEST_F(CApi, TakesSeparatePaddedPlanesInEachYuvFormat) {
  const ImageView packed = photo.view();
  const int stride = photo.width() + 24;
  std::array<std::vector<std::uint8_t>, 5> planes;  // Y, U, V, UV and VU.
  planes.fill(std::vector<std::uint8_t>(std::size_t{1} * stride * photo.height()));
  for (int plane = 0; plane < 3; ++plane) {
    const int halved = plane > 0;
    for (int y = 0; y < photo.height() >> halved; ++y) {
      for (int x = 0; x < photo.width() >> halved; ++x) {
        const std::uint8_t value = packed.planes[plane].data[y * packed.planes[plane].stride + x];
        planes[plane][y * stride + x] = value;
        if (plane > 0) planes[3][y * stride + 2 * x + plane - 1] = planes[4][y * stride + 2 * x + 2 - plane] = value;
      }
    }
  }
  const std::vector<double> expected = measures_of(assess_frame(frame));
  for (const auto& [format, chroma] : {std::pair(RIDGEQ_I420, 1), {RIDGEQ_NV12, 3}, {RIDGEQ_NV21, 4}}) {
    const ridgeq_frame apart = {format,
                                frame.width,
                                frame.height,
                                0,
                                0,
                                {planes[0].data(), planes[chroma].data(), planes[2].data()},
                                {stride, stride, stride}};
    EXPECT_EQ(measures_of(assess_frame(apart)), expected) << format;
  }
}

TEST_F(CApi, KeepsTheBestFrame) {
  std::vector<std::uint8_t> dark(photo.row(0), photo.row(0) + photo.size());
  std::for_each_n(dark.begin(), frame.width * frame.height, [](std::uint8_t& luma) { luma = luma / 32 * 6; });
  ridgeq_frame poor = frame;
  poor.planes[0] = dark.data();

  ridgeq_best* best = nullptr;
  ridgeq_options_set_min_score(options, 101);
  ASSERT_EQ(ridgeq_best_new(model, options, &best), nullptr);
  ridgeq_results* made = nullptr;
  ASSERT_EQ(ridgeq_best_add(best, &poor, &made), nullptr);
  const Results live(made, ridgeq_results_free);
  EXPECT_STREQ(ridgeq_result_feedback(ridgeq_results_at(made, 0), 0), "too_dark");
  EXPECT_THAT(ridgeq_result_advice(ridgeq_results_at(made, 0), 0), HasSubstr("Add light"));
  EXPECT_EQ(ridgeq_result_feedback(ridgeq_results_at(made, 0), 12), nullptr);
  ASSERT_EQ(ridgeq_best_add(best, &frame, nullptr), nullptr);
  ASSERT_EQ(ridgeq_best_add(best, &poor, nullptr), nullptr);
  ASSERT_EQ(ridgeq_best_results(best, &made), nullptr);
  const Results kept(made, ridgeq_results_free);
  ridgeq_best_free(best);

  ASSERT_EQ(ridgeq_results_count(made), 1U);
  EXPECT_EQ(ridgeq_result_frame(ridgeq_results_at(made, 0)), 2U);
  EXPECT_GT(ridgeq_result_print(ridgeq_results_at(made, 0)).width, 100);
}

TEST_F(CApi, AnUnreadableFileIsAResult) {
  ridgeq_results* made = nullptr;
  ASSERT_EQ(ridgeq_assess_file(model, nullptr, 0, nullptr, &made), nullptr);
  const Results results(made, ridgeq_results_free);
  const ridgeq_result* result = ridgeq_results_at(made, 0);
  EXPECT_EQ(ridgeq_result_status(result), RIDGEQ_STATUS_UNREADABLE);
  EXPECT_EQ(ridgeq_result_score(result), -1);
  EXPECT_STRNE(ridgeq_result_message(result), "");
  EXPECT_EQ(ridgeq_result_print(result).planes[0], nullptr);
}

TEST_F(CApi, MisuseIsAnErrorValue) {
  ridgeq_model* none = model;
  EXPECT_THAT(refusal(ridgeq_model_open("nothing", nullptr, &none)), HasSubstr("no model"));
  EXPECT_EQ(none, nullptr);
  EXPECT_NE(refusal(ridgeq_model_from_memory(file.data(), file.size(), &none)), "no error");
  EXPECT_THAT(refusal(ridgeq_model_open(nullptr, nullptr, nullptr)), HasSubstr("NULL"));

  ridgeq_results* results = nullptr;
  EXPECT_THAT(refusal(ridgeq_assess_frame(nullptr, &frame, options, &results)), HasSubstr("model"));
  EXPECT_THAT(refusal(ridgeq_assess_frame(model, nullptr, options, &results)), HasSubstr("frame"));
  const auto with = [&](const auto& change) {
    ridgeq_frame changed = frame;
    change(changed);
    return refusal(ridgeq_assess_frame(model, &changed, options, &results));
  };
  EXPECT_THAT(with([](ridgeq_frame& f) { f.format = 256; }), HasSubstr("format"));
  EXPECT_THAT(with([](ridgeq_frame& f) { f.orientation = 90; }), HasSubstr("orientation"));
  EXPECT_THAT(with([](ridgeq_frame& f) { f.strides[0] = 10; }), HasSubstr("stride"));
  EXPECT_THAT(with([](ridgeq_frame& f) { f.planes[1] = f.planes[0]; }), HasSubstr("both chroma planes"));
  EXPECT_THAT(with([](ridgeq_frame& f) { f.planes[1] = f.planes[2] = f.planes[0], f.strides[2] = 1; }),
              HasSubstr("stride"));

  ridgeq_options_set_ppi(options, 5);
  ridgeq_best* best = nullptr;
  EXPECT_THAT(refusal(ridgeq_best_new(model, options, &best)), HasSubstr("ppi"));
}

TEST_F(CApi, GivesTheRidgeMapMinutiaeAndMatchesAsCppDoes) {
  ridgeq_template* own = nullptr;
  EXPECT_THAT(refusal(ridgeq_template_of_result(ridgeq_results_at(assess_frame(frame).get(), 0), &own)),
              HasSubstr("keep_ridge_map"));
  ridgeq_options_keep_ridge_map(options, 1);
  const Results results = assess_frame(frame);
  const ridgeq_result* finger = ridgeq_results_at(results.get(), 0);
  AssessOptions keeping;
  keeping.keep_ridge_map = true;
  const std::shared_ptr<const RidgeMap> map = prepare_prints(photo.view(), keeping).at(0).ridge_map;
  const ridgeq_grid grid = ridgeq_result_grid(finger);
  const float* phase = ridgeq_result_layer(finger, RIDGEQ_LAYER_PHASE);
  EXPECT_EQ(std::vector(phase, phase + std::ptrdiff_t{grid.columns} * grid.rows), layer_of(*map, RidgeLayer::phase));
  EXPECT_EQ(ridgeq_result_layer(finger, 6), nullptr);

  ridgeq_template* of_print = nullptr;
  const ridgeq_frame print = ridgeq_result_print(finger);
  double score = 0;
  ASSERT_EQ(ridgeq_template_of_result(finger, &own), nullptr);
  ASSERT_EQ(ridgeq_template_of_print(&print, nullptr, &of_print), nullptr);
  ASSERT_EQ(ridgeq_template_compare(own, of_print, &score), nullptr);
  EXPECT_EQ(score, compare(match::Template(*map), match::Template(prepare_prints(photo.view()).at(0).print->view())));
  EXPECT_GT(score, 100);
  EXPECT_THAT(refusal(ridgeq_template_compare(own, nullptr, &score)), HasSubstr("NULL"));
  ridgeq_template_free(own);
  ridgeq_template_free(of_print);

  ridgeq_minutiae* minutiae = nullptr;
  std::size_t count = 0;
  ASSERT_EQ(ridgeq_minutiae_find(&frame, nullptr, RIDGEQ_MINUTIAE_SEGMENTED, &minutiae), nullptr);
  const ridgeq_minutia* list = ridgeq_minutiae_list(minutiae, &count);
  const std::vector<FoundMinutia> expected = find_minutiae(photo.view(), {}, {.segment = true});
  ASSERT_EQ(count, expected.size());
  EXPECT_EQ(std::tuple(list->x, list->y, list->angle), std::tuple(expected.at(0).x, expected[0].y, expected[0].angle));
  ridgeq_minutiae_free(minutiae);
}

TEST_F(CApi, GivesNfiq2sResultsAndRefusals) {
  const Results results = assess_frame(frame);
  ridgeq_frame print = ridgeq_result_print(ridgeq_results_at(results.get(), 0));
  ridgeq_nfiq2* nfiq2 = nullptr;
  EXPECT_THAT(refusal(ridgeq_nfiq2_new(model, &print, &nfiq2)), HasSubstr("other measures"));

  ridgeq_model* forest = nullptr;
  ASSERT_EQ(ridgeq_model_open("mclfiq", nullptr, &forest), nullptr);
  ASSERT_EQ(ridgeq_nfiq2_new(forest, &print, &nfiq2), nullptr);
  EXPECT_EQ(ridgeq_nfiq2_score(nfiq2),
            assess(photo.view(), Model::built_in("mclfiq").with({{}, {}, {}, Preparation::learned})).at(0).score);
  std::size_t count = 0;
  const double mean_grey = ridgeq_nfiq2_measures(nfiq2, &count)[30];
  EXPECT_EQ(count, 69);
  EXPECT_STREQ(ridgeq_nfiq2_measure_name(30), "Mu");
  EXPECT_EQ(ridgeq_nfiq2_feedback(nfiq2, &count)[1], mean_grey);
  EXPECT_EQ(ridgeq_nfiq2_feedback_name(count), nullptr);
  ridgeq_nfiq2_free(nfiq2);

  const std::vector<std::uint8_t> white(10'000, 255);
  print = {RIDGEQ_GREY, 100, 100, 0, 0, {white.data()}, {}};
  ASSERT_EQ(ridgeq_nfiq2_new(forest, &print, &nfiq2), nullptr);
  EXPECT_EQ(ridgeq_nfiq2_score(nfiq2), -1);
  EXPECT_STREQ(ridgeq_nfiq2_message(nfiq2), "All image rows appear to be blank");
  ridgeq_nfiq2_free(nfiq2);
  ridgeq_model_free(forest);
}

}  // namespace
}  // namespace ridgeq
