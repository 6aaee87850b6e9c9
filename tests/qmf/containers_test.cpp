#include <gmock/gmock.h>

#include "records.hpp"
#include "ridgeq/templates.hpp"

namespace ridgeq::templates {
namespace {

using test::minutiae_record;
using test::RecordKind;
using testing::ElementsAre;

/// Of fingers that must all have the features of kMinutiae.
std::vector<int> positions_in(const test::File& file, double tolerance = 0) {
  const MeasuredFinger expected = measure_record(minutiae_record(RecordKind::ansi_2004)).front();
  std::vector<int> positions;
  for (const MeasuredFinger& finger : measure_record(file)) {
    EXPECT_THAT(finger.features, testing::Pointwise(testing::DoubleNear(tolerance), expected.features));
    positions.push_back(finger.position.value_or(0));
  }
  return positions;
}

TEST(TemplateFormats, Incits2009InBothLayouts) {
  for (const int device_bytes : {2, 3})
    EXPECT_THAT(positions_in(test::ansi_2009_record(device_bytes)), ElementsAre(2, 7));
}

TEST(TemplateFormats, EachPublicBlockOfType9) {
  // Hundredths of a millimetre cannot hold whole pixels exactly.
  EXPECT_THAT(positions_in(test::type_9_transaction(), 0.25), ElementsAre(2, 7, 3));
}

TEST(TemplateFormats, RecordsWithinContainers) {
  const test::File record = minutiae_record(RecordKind::ansi_2004);
  for (const test::File& file : {test::piv_object(record), test::data_group_3({record}),
                                 test::cbeff(test::cbeff_block("Finger", "", io::base64(record)))}) {
    EXPECT_THAT(positions_in(file), ElementsAre(2, 7));
  }
}

TEST(TemplateFormats, TheLastExtensionMayOverstateItsLength) {
  for (const RecordKind kind : {RecordKind::iso_2005, RecordKind::iso_2011, RecordKind::ansi_2004}) {
    test::File record = minutiae_record(kind);
    ++record[record.size() - 6];
    EXPECT_THAT(positions_in(record), ElementsAre(2, 7));
  }
}

}  // namespace
}  // namespace ridgeq::templates
