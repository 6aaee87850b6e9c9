// The extractor against NFIQ 2's own results on real prints.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "io/table.hpp"
#include "nfiq2/measures/white_frame.hpp"
#include "nfiq2/minutiae/stages.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"
#include "support/reading.hpp"
#include "support/shared_data.hpp"
#include "support/targets.hpp"

namespace ridgeq::minutiae {
namespace {

namespace fs = std::filesystem;

Image load(const fs::path& path) { return test::read_capture(path).image; }

/// Calls `visit` with each row of whole numbers in these columns.
template <typename Visit>
void for_each_row(const fs::path& path, const std::vector<std::string_view>& names, const Visit& visit) {
  io::TableReader table(path, {{names.front()}});
  std::vector<int> row(names.size());
  while (table.next()) {
    for (std::size_t i = 0; i < names.size(); ++i)
      row[i] = static_cast<int>(table.number(table.column({names[i]})).value());
    visit(row, table);
  }
}

int differences(const Raster& found, const fs::path& expected_path) {
  const Image expected = load(expected_path);
  if (expected.width() != found.width() || expected.height() != found.height()) return found.size();
  int count = 0;
  for (int n = 0; n < found.size(); ++n) count += found.row(0)[n] != expected.row(0)[n] ? 1 : 0;
  return count;
}

int differences(const CellVectors& found, const fs::path& expected) {
  int count = 0;
  for_each_row(expected, {"i", "j", "u", "v"}, [&](const auto& row, auto&) {
    count += found.u(row[0], row[1]) != row[2] || found.v(row[0], row[1]) != row[3] ? 1 : 0;
  });
  return count;
}

void check_stages(const fs::path& folder) {
  const Image input = load(folder / "0-input.png");
  const Raster reduced = reduced_image(grey_view(input.view()));
  ASSERT_EQ(differences(reduced, folder / "1-R.png"), 0);
  ASSERT_EQ(differences(ridge_energy(reduced), folder / "2-Z-of-R.csv"), 0);

  const Cells mask = foreground_mask(ridge_energy(reduced));
  const Image expected_mask = load(folder / "3-M.png");
  for (int j = 0; j < mask.height(); ++j) {
    for (int i = 0; i < mask.width(); ++i) ASSERT_EQ(255 * mask(i, j), expected_mask.row(j)[i]) << i << "," << j;
  }

  const Raster enhanced = enhanced_image(reduced);
  ASSERT_EQ(differences(enhanced, folder / "4-E.png"), 0);
  ASSERT_EQ(differences(ridge_energy(enhanced), folder / "5-Z-of-E.csv"), 0);

  const Plane<Normal> normals = orientation_field(ridge_energy(enhanced), mask);
  for_each_row(folder / "5-O.csv", {"i", "j", "O_cos", "O_sin"}, [&](const auto& row, auto&) {
    ASSERT_EQ(normals(row[0], row[1]).cosine, row[2]);
    ASSERT_EQ(normals(row[0], row[1]).sine, row[3]);
  });

  const Raster phase = phase_image(enhanced, normals);
  ASSERT_EQ(differences(phase, folder / "6-P.png"), 0);

  std::vector<Candidate> expected_candidates;
  for_each_row(folder / "7-candidates.csv", {"xi", "eta", "delta"}, [&](const auto& row, auto&) {
    expected_candidates.push_back({row[0], row[1], row[2]});
  });
  ASSERT_EQ(candidates(phase), expected_candidates);

  std::vector<Detection> expected_detections;
  for_each_row(folder / "9-angles.csv", {"xi", "eta", "psi", "strength", "type", "psi_refined"},
               [&](const auto& row, auto&) {
                 expected_detections.push_back({row[0], row[1], row[2], row[3], static_cast<Type>(row[4])});
                 EXPECT_EQ(refined_angle(phase, expected_detections.back()), row[5]);
               });
  EXPECT_EQ(detections(phase, expected_candidates), expected_detections);
}

TEST(MinutiaeReference, EveryStageIsExact) {
  SKIP_WITHOUT_SHARED_DATA();
  int checked = 0;
  for (const auto& entry : fs::directory_iterator(test::shared_data() / "spec" / "minutiae-stages")) {
    if (!entry.is_directory()) continue;
    SCOPED_TRACE(entry.path());
    test::on_every_target([&] { check_stages(entry.path()); });
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

void check_set(const fs::path& folder) {
  std::map<std::string, std::vector<Minutia>> lists;
  for_each_row(test::shared_data() / "reference" / folder.filename() / "minutiae.csv",
               {"x", "y", "angle", "quality", "type"}, [&](const auto& row, auto& table) {
                 lists[std::string(table.text(table.column({"file"})))].push_back(
                     {row[0], row[1], row[2], row[3], static_cast<Type>(row[4])});
               });
  ASSERT_FALSE(lists.empty());
  for (const auto& entry : fs::directory_iterator(folder)) {
    const Image image = load(entry.path());
    const GreyView print = grey_view(image.view());
    const GreyView cropped = print.crop(inside_white_frame(print));
    const auto& expected = lists[entry.path().filename()];
    test::on_every_target([&] { EXPECT_EQ(extract(cropped), expected) << entry.path(); });
  }
}

TEST(MinutiaeReference, EveryListIsExact) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& entry : fs::directory_iterator(test::shared_data() / "prints")) check_set(entry.path());
  check_set(test::shared_data() / "odd-prints");
}

}  // namespace
}  // namespace ridgeq::minutiae
