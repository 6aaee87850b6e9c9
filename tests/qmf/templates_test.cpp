#include "ridgeq/templates.hpp"

#include <gmock/gmock.h>

#include "io/files.hpp"
#include "methods/qmf/minutiae.hpp"
#include "qmf/records.hpp"
#include "support/reading.hpp"
#include "support/scratch.hpp"

namespace ridgeq::templates {
namespace {

using enum test::RecordKind;
using test::error_of;
using test::minutiae_record;
using testing::HasSubstr;

auto is_the_finger(double tolerance = 1e-9) {
  std::vector<measures::qmf::MinutiaPoint> points;
  for (const auto& [x, y, degrees] : test::kMinutiae) points.push_back({1.0 * x, 1.0 * y, 1.0 * degrees});
  return testing::Field(&MeasuredFinger::features,
                        testing::Pointwise(testing::DoubleNear(tolerance), measures::qmf::minutiae_features(points)));
}

std::vector<MeasuredFinger> of_text(std::string_view text, const Options& options = {}) {
  const test::Scratch scratch;
  return measure_file(scratch.write("a.xyt", text), options);
}

TEST(Templates, EveryRecordGivesTheSameFeatures) {
  for (const test::RecordKind kind : {iso_2005, iso_2011, ansi_2004}) {
    const std::vector<MeasuredFinger> fingers = measure_record(minutiae_record(kind));
    ASSERT_THAT(fingers, testing::ElementsAre(is_the_finger(), is_the_finger()));
    EXPECT_EQ(fingers[0].position, 2);
    EXPECT_EQ(fingers[1].position, 7);
    EXPECT_THAT(measure_record(minutiae_record(kind, 2), {{}, 1000})[0], is_the_finger());
    EXPECT_NEAR(measure_record(minutiae_record(kind, 2))[0].features[7], fingers[0].features[7], 0.2);
  }
}

TEST(Templates, ACutOffRecordIsRefused) {
  for (const test::RecordKind kind : {iso_2005, iso_2011, ansi_2004}) {
    const std::vector<std::uint8_t> record = minutiae_record(kind);
    for (std::size_t size = 0; size < record.size(); ++size) {
      EXPECT_THAT(error_of([&] { measure_record(Bytes(record).first(size)); }), HasSubstr("cut off")) << size;
    }
  }
}

TEST(Templates, XytGivesTheSameHoweverItWasSaved) {
  for (const std::string& text :
       std::vector<std::string>{test::xyt_text(),
                                "\xEF\xBB\xBFleft thumb\r\nx\ty\ttheta\r\n\r\n90\t305\t270\r\n 10  380 180\r\n170 260 "
                                "90\r\n22 375 0\r\n40 250 -90\r\n100 330 90",
                                "x,y,t\n90,305,270\n10, 380, 180\n170,260,90\n22,375,0\n40,250,270\n100,330,90\n,,\n",
                                "6\n90,0;305;270\n10;380;180\n170;260;90\n22;375;360\n40;250;270\n100;330;90\n"}) {
    EXPECT_THAT(of_text(text), testing::ElementsAre(is_the_finger())) << text;
  }
  EXPECT_THAT(of_text("90 95 45\n10 20 0\n170 140 135\n22 25 90\n40 150 45\n100 70 135\n", {XytLayout::m1, {}})[0],
              is_the_finger());
  EXPECT_EQ(of_text("")[0].features[0], 0);
}

TEST(Templates, DoubtfulXytIsRefusedWithItsCause) {
  const auto repeated = [](int count) {
    std::string text;
    while (count-- > 0) text += "1 2 90\n";
    return text;
  };
  const auto error = [](std::string_view text, const Options& options = {}) {
    return error_of([&] { of_text(text, options); });
  };
  EXPECT_THAT(error("1 2 3\n4 5\n"), HasSubstr("line 2: this is no minutia"));
  EXPECT_THAT(error("1 2 nan\n"), HasSubstr("line 1: this is no minutia"));
  EXPECT_THAT(error("1e300 2 3\n"), HasSubstr("out of range"));
  EXPECT_THAT(error("Dear reader\n"), HasSubstr("lists no minutiae"));
  EXPECT_THAT(error(repeated(1001)), HasSubstr("more than 1000"));
  EXPECT_THAT(error(repeated(12)), HasSubstr("-m1"));
  EXPECT_EQ(error(repeated(12), {XytLayout::nist, {}}), "no error");
  EXPECT_THAT(error(test::xyt_text(), {XytLayout::m1, {}}), HasSubstr("is not m1"));
  EXPECT_THAT(error(test::xyt_text(), {{}, 0}), HasSubstr("resolution"));
}

TEST(Templates, AFolderGivesItsTemplatesAndGoesOnAfterABadOne) {
  const test::Scratch scratch;
  scratch.write("in/a.XYT", test::xyt_text());
  scratch.write("in/a.min", "what MINDTCT also writes");
  scratch.write("in/b.xyt", "1 2\n");
  scratch.write("in/c.dat", codecs::as_text(minutiae_record(iso_2005)));
  Inputs inputs;
  inputs.paths = {scratch.path("in")};
  inputs.output = scratch.path("out.csv");
  std::vector<std::string> complaints;
  const Summary summary = write_features(inputs, {}, 2, [&](const std::string& text) { complaints.push_back(text); });

  EXPECT_EQ(summary.files, 3);
  EXPECT_EQ(summary.unread, 1);
  EXPECT_THAT(complaints, testing::ElementsAre(HasSubstr("b.xyt, line 1")));
  EXPECT_THAT(
      test::text_of(scratch.path("out.csv")),
      testing::MatchesRegex("file,finger,position,status,message,QMF_Minutiae_Count,.*,QMF_Minutiae_BlockScore\n"
                            ".*a.XYT,1,,ok,,6,.*b.xyt,,,unreadable,.*c.dat,1,2,ok,,6,.*c.dat,2,7,ok,,6,.*"));
}

}  // namespace
}  // namespace ridgeq::templates
