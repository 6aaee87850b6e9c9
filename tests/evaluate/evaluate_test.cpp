#include "ridgeq/lab/evaluate.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::evaluate {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Evaluate : public testing::Test {
 protected:
  Evaluation of(const std::string& quality, const std::string& comparisons) {
    options.quality = {scratch.write("q.csv", quality)};
    options.comparisons = {scratch.write("set/c.csv", comparisons)};
    return run(options);
  }

  /// Pair N scores N and has the Nth quality; its other sample is better.
  Evaluation ladder(const std::vector<std::string>& qualities, bool mated = true, int sign = 1) {
    std::string quality = "file,score\nx,99\ny,99\n", comparisons = "probe,reference,mated,score\n";
    if (!mated) comparisons += "x,y,1,0\n";
    for (int n = 1; const std::string& value : qualities) {
      quality += fmt::format("a{0},{1}\nb{0},99\n", n, value);
      comparisons += fmt::format("{1}{0},{2}{0},{3:d},{4}\n", n, "ab"[n % 2], "ba"[n % 2], mated, sign * n);
      ++n;
    }
    return of(quality, comparisons);
  }

  std::string error(const std::string& quality, const std::string& comparisons) {
    return test::error_of([&] { of(quality, comparisons); });
  }

  /// The quality that a single mated pair gets.
  double joined(const std::string& quality, const std::string& probe, const std::string& reference) {
    options.wanted_discard = 1;
    return of(quality, fmt::format("probe,reference,mated,score\n{},{},1,1\n", probe, reference))
        .results.at(0)
        .recommendation.for_discard.score;
  }

  const std::vector<std::string> tied = {"10", "20", "30", "10", "30", "30", "40", "40", "40", "40"};
  test::Scratch scratch;
  Options options;
};

// The threshold is 3.25, so pairs 1 to 3 are errors. Two pairs leave together, then one, then three.
constexpr double kTiedArea = 0.2 * 3 / 10 + 0.1 * 2 / 8 + 0.2 * 1 / 7;
constexpr double kPerfectArea = 0.1 * (3.0 / 10 + 2.0 / 9 + 1.0 / 8);

TEST_F(Evaluate, EqualQualitiesLeaveTogether) {
  options.start = 0.25;
  options.limit = 0.5;
  const Evaluation evaluation = ladder(tied);
  const Edc& edc = evaluation.results[0].non_matches;
  EXPECT_DOUBLE_EQ(edc.threshold, 3.25);
  EXPECT_NEAR(edc.pauc.value, kTiedArea, 1e-15);
  EXPECT_NEAR(edc.regret.value, (kTiedArea - kPerfectArea) / (0.3 * 0.5 - kPerfectArea), 1e-14);
  EXPECT_EQ(to_csv(evaluation), fmt::format("quality,comparisons,pauc,regret,eer\n{},{},0.113571429,0.57282457,\n",
                                            options.quality[0], options.comparisons[0]));
}

TEST_F(Evaluate, DistancesGiveTheSameArea) {
  options.start = 0.25;
  options.limit = 0.5;
  options.distance = true;
  const Edc edc = ladder(tied, true, -1).results[0].non_matches;
  EXPECT_DOUBLE_EQ(edc.threshold, -3.25);
  EXPECT_NEAR(edc.pauc.value, kTiedArea, 1e-15);
}

TEST_F(Evaluate, RegretRunsFromPerfectToChance) {
  options.start = 0.3;
  EXPECT_NEAR(ladder({"1", "2", "3", "4", "5", "6"}).results[0].non_matches.regret.value, 0, 1e-14);
  EXPECT_NEAR(ladder({"5", "5", "5", "5", "5", "5"}).results[0].non_matches.regret.value, 1, 1e-14);
}

TEST_F(Evaluate, ASampleWithoutAScoreLeavesFirst) {
  options.start = 0.25;
  options.limit = 0.5;
  EXPECT_NEAR(ladder({"", "-7", "0", "NA", "0", "0", "1", "1", "1", "1"}).results[0].non_matches.pauc.value, kTiedArea,
              1e-15);
}

TEST_F(Evaluate, AScoreAtTheThresholdIsAMatch) {
  options.start = 0.07;
  const std::vector<std::string> flat(101, "1");
  EXPECT_DOUBLE_EQ(ladder(flat).results[0].non_matches.start, 7.0 / 101);
  EXPECT_DOUBLE_EQ(ladder(flat, false).results[0].false_matches.start, 8.0 / 101);
}

TEST_F(Evaluate, FalseMatchesHaveTheirOwnCurve) {
  options.start = 0.25;
  options.limit = 0.5;
  const Edc edc = ladder({tied.rbegin(), tied.rend()}, false).results[0].false_matches;
  EXPECT_DOUBLE_EQ(edc.threshold, 7.75);
  EXPECT_NEAR(edc.pauc.value, kTiedArea, 1e-15);
}

TEST_F(Evaluate, RecommendsAScore) {
  options.threshold = 3.25;
  options.wanted_error = 0.15;
  options.wanted_discard = 0.1;
  const Recommendation recommendation = ladder(tied).results[0].recommendation;
  EXPECT_EQ(recommendation.for_error.score, 30);
  EXPECT_DOUBLE_EQ(recommendation.for_error.error, 1.0 / 7);
  EXPECT_NEAR(recommendation.for_error.captures_discarded, 3.0 / 20, 1e-15);
  EXPECT_EQ(recommendation.for_discard.score, 20);
  EXPECT_NEAR(recommendation.for_discard.comparisons_discarded, 0.2, 1e-15);
}

// Two fingers of three samples; sample 3 of each matches its mates badly.
const std::string kTwoFingers =
    "probe,reference,score\na_1,a_2,9\na_1,a_3,5\na_2,a_3,1\nb_1,b_2,9\nb_1,b_3,5\nb_2,b_3,1\n"
    "a_1,b_1,2\na_2,b_2,2\na_3,b_3,2\n";

TEST_F(Evaluate, EnrolsTheBestAndTheWorstSample) {
  const Evaluation evaluation = of("file,nfiq1\na_1,1\na_2,2\na_3,5\nb_1,1\nb_2,2\nb_3,5\n", kTwoFingers);
  const Set& set = evaluation.sets[0];
  const Result& result = evaluation.results[0];
  EXPECT_EQ(set.fingers, 2);
  EXPECT_DOUBLE_EQ(set.eer.value, 1.0 / 3);
  EXPECT_DOUBLE_EQ(set.random_enrolment.eer, 1.0 / 3);
  EXPECT_EQ(set.ideal_enrolment.eer, 0);
  EXPECT_EQ(result.best_enrolled.eer, 0);
  EXPECT_DOUBLE_EQ(result.worst_enrolled.eer, 0.5);
  ASSERT_EQ(result.bins.size(), 3);
  EXPECT_EQ(result.bins[0].worst, 5);
  EXPECT_DOUBLE_EQ(result.bins[0].eer, 0.5);
  EXPECT_EQ(result.bins[2].eer, 0);
}

TEST_F(Evaluate, TiedSamplesShareTheEnrolment) {
  EXPECT_DOUBLE_EQ(
      of("file,score\na_1,7\na_2,7\na_3,1\nb_1,7\nb_2,7\nb_3,1\n", kTwoFingers).results[0].best_enrolled.eer, 0.25);
}

TEST_F(Evaluate, CorrelatesEveryColumn) {
  options.correlate = {{"x"}};
  const Evaluation evaluation =
      of("file,score,status,X\na_1,1,ok,1\na_2,2,ok,3\na_3,2,ok,2\nb_1,7,ok,4\nb_2,9,ok,\nb_3,,ok,5\n", kTwoFingers);
  ASSERT_EQ(evaluation.correlations.size(), 6);  // score, X and mated_score, against X and mated_score
  EXPECT_EQ(evaluation.correlations[0].samples, 4);
  EXPECT_NEAR(evaluation.correlations[0].pearson, 9 / std::sqrt(22.0 * 5), 1e-14);
  EXPECT_NEAR(evaluation.correlations[0].spearman, 4.5 / std::sqrt(4.5 * 5), 1e-14);
}

TEST_F(Evaluate, IntervalsFollowTheFingersNotThePairs) {
  // Every pair of 10 fingers in 40 fails, so the rate varies as a binomial of 40, whatever the number of pairs.
  std::string quality = "file,score\n", comparisons = "probe,reference,distance\n";
  for (int finger = 0; finger < 40; ++finger) {
    for (int sample = 0; sample < 10; ++sample) {
      quality += fmt::format("{}_{},{}\n", finger, sample, finger % 20);
      if (sample > 0) comparisons += fmt::format("{0}_0,{0}_{1},{2}\n", finger, sample, finger < 10 ? 9 : 1);
    }
    comparisons += fmt::format("{}_0,{}_0,5\n", finger, (finger + 1) % 40);
  }
  const Evaluation evaluation = of(quality, comparisons);
  const Estimate eer = evaluation.sets[0].eer;
  EXPECT_DOUBLE_EQ(eer.value, 0.25);
  EXPECT_NEAR(eer.low, 5.0 / 40, 0.026);
  EXPECT_NEAR(eer.high, 16.0 / 40, 0.026);
  for (const Bin& bin : evaluation.results[0].bins) EXPECT_EQ(bin.samples, 80);

  const Evaluation unnamed = of(quality, "probe,reference,score" + comparisons.substr(comparisons.find('\n')));
  EXPECT_DOUBLE_EQ(unnamed.sets[0].eer.value, 0.25);
  EXPECT_THAT(unnamed.notes, Contains(HasSubstr("taken as distances")));
}

TEST_F(Evaluate, JoinsNames) {
  const std::string two_sets = "file,score\nprints/other/a.png,1\nprints/set/a.png,2\nprints/set/ba.png,3\nz.png,9\n";
  EXPECT_EQ(joined(two_sets, "a.png", "z.png"), 2);
  EXPECT_EQ(joined(two_sets, "other/a.png", "z.png"), 1);
  EXPECT_EQ(joined(two_sets, "C:\\data\\other\\a.png", "./z.png"), 1);
  EXPECT_EQ(joined(two_sets, "ba.xyt", "z"), 3);
  EXPECT_EQ(joined("file,score\nother/raw/a.png,1\nset/raw/a.png,2\nz,9\n", "a.png", "z"), 2);
  const std::string hand = "file,finger,score\nin/h.jpg,1,50\nin/h.jpg,2,40\nin/h.jpg,3,60\nz,,99\n";
  EXPECT_EQ(joined(hand, "out/h-3.png", "z"), 60);
  EXPECT_EQ(joined(hand, "h.jpg", "z"), 40);
}

TEST_F(Evaluate, JudgesEachModelOfAFile) {
  options.start = 0.5;
  options.limit = 1;
  options.lower_is_better = {"cost"};
  const Evaluation evaluation = of("file,model,score\na,good,1\nb,good,2\nc,good,2\na,cost,1\nb,cost,0\nc,cost,0\n",
                                   "probe,reference,mated,score\na,b,1,1\nb,c,1,2\n");
  ASSERT_EQ(evaluation.results.size(), 2);
  EXPECT_EQ(evaluation.results[1].quality, options.quality[0] + ":cost");
  for (const Result& result : evaluation.results) EXPECT_DOUBLE_EQ(result.non_matches.pauc.value, 0.25);
}

TEST_F(Evaluate, NamesTheCause) {
  const std::string quality = "file,score\na_1,1\na_2,2\nb_1,3\n", header = "probe,reference,score\n";
  EXPECT_THAT(error(quality, header + "a_1,b_1,1\n"), HasSubstr("no mated pairs"));
  EXPECT_THAT(error(quality, header + "a_1,x,1\n"), HasSubstr("line 2: nothing says whether the pair is mated"));
  EXPECT_THAT(error(quality, header + "a_1,a_3,1\n"), HasSubstr("no row for 1 of the 2 names"));
  EXPECT_THAT(error(quality, header + "x_1,x_2,1\n"), HasSubstr("such as \"x_1\""));
  EXPECT_THAT(error(quality + "a_1,5\n", header + "a_1,a_2,1\n"), HasSubstr("\"a_1\" two different scores"));
  EXPECT_THAT(error("file,score\nx/a_1,1\ny/a_1,2\n", header + "a_1,a_1,1\n"), HasSubstr("fits several files"));
  EXPECT_THAT(error("file,score\nx/a_1,1\n", header + "x/a_1,y/a_1,1\n"), HasSubstr("such as \"y/a_1\""));
  EXPECT_THAT(of(quality, header + "a_1,a_2,1\n").notes,
              Contains(HasSubstr("no comparison uses (1 of 3, such as \"b_1\")")));
  options.start = 5;
  EXPECT_THAT(error(quality, header), HasSubstr("5 % is 0.05"));
}

TEST_F(Evaluate, MissingNamesLeaveFirstOrAreSkippedWhenAsked) {
  const std::string quality = "file,score\na_1,1\na_2,2\na_3,3\n";
  const std::string comparisons = "probe,reference,score\na_1,a_9,1\na_1,a_2,2\na_2,a_3,4\n";
  options.start = 0.5;
  options.missing = Missing::worst;
  EXPECT_EQ(of(quality, comparisons).results[0].non_matches.threshold, 2);
  options.missing = Missing::skip;
  EXPECT_EQ(of(quality, comparisons).results[0].non_matches.threshold, 3);
}

TEST_F(Evaluate, AgreesWithTheKnownFiguresOfNineRealSets) {
  SKIP_WITHOUT_SHARED_DATA();
  options.start = 0.1;
  options.resamples = 0;
  for (const auto& set : std::filesystem::directory_iterator(test::shared_data() / "prints")) {
    const auto folder = test::shared_data() / "reference" / set.path().filename();
    options.quality.push_back(folder / "nfiq23.csv");
    options.comparisons.insert(options.comparisons.end(), {folder / "nbis.csv", folder / "sourceafis.csv"});
  }
  const Evaluation evaluation = run(options);
  ASSERT_EQ(evaluation.results.size(), 18);
  ASSERT_EQ(evaluation.means.size(), 3);
  EXPECT_NEAR(evaluation.means[0].eer.mean, 0.087, 0.0005);
  EXPECT_NEAR(evaluation.means[1].eer.mean, 0.097, 0.0005);
  EXPECT_NEAR(evaluation.means[2].regret.mean, 0.653, 0.02);
}

}  // namespace
}  // namespace ridgeq::evaluate
