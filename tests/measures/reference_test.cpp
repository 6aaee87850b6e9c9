#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "catalogue/selection.hpp"
#include "io/table.hpp"
#include "nfiq2/measures/iso.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"
#include "support/reading.hpp"
#include "support/shared_data.hpp"
#include "support/targets.hpp"

namespace ridgeq::measures {
namespace {

namespace fs = std::filesystem;

/// The 69 measures that NIST's tool printed for each file; none where it refused.
std::map<std::string, std::vector<double>> read_reference(const fs::path& path) {
  io::TableReader table(path, {{"Filename"}});
  std::vector<std::size_t> columns;
  for (const std::string_view name : iso::kNames) columns.push_back(table.column({name}));
  std::map<std::string, std::vector<double>> reference;
  while (table.next()) {
    std::vector<double>& values = reference[std::string(table.text(0))];
    if (table.text(columns[0]) == "NA") continue;
    for (const std::size_t column : columns) values.push_back(std::stod(std::string(table.text(column))));
  }
  return reference;
}

void expect_as_printed(const Measured& measured, const std::vector<double>& printed) {
  ASSERT_EQ(measured.values.size(), printed.size()) << describe(measured.refusal);
  for (std::size_t i = 0; i < printed.size(); ++i) {
    const double value = measured.values[i];
    if (value == printed[i] || (std::isnan(value) && std::isnan(printed[i]))) continue;
    // NIST rounds to six decimals, and cuts off the sixth.
    ASSERT_NEAR(value, printed[i] + 4.5e-6, 5.001e-6) << iso::kNames[i];
  }
}

void check_set(const fs::path& folder) {
  const fs::path reference = test::shared_data() / "reference" / folder.filename();
  const auto of_23 = read_reference(reference / "nfiq23.csv");
  const auto of_22 = read_reference(reference / "nfiq22.csv");
  const Selection edition_23(names_of("iso", "2.3"));
  const Selection edition_22(names_of("iso", "2.2"));
  ASSERT_FALSE(of_23.empty());
  for (const auto& [name, printed] : of_23) {
    if (name == "size-800x1001.png" || name == "size-801x1000.png") continue;  // We measure what NIST refuses.
    SCOPED_TRACE(folder / name);
    const Image image = test::read_capture(folder / name).image;
    test::on_every_target([&, &name = name, &printed = printed] {
      Sample sample(grey_view(image.view()));
      expect_as_printed(edition_23.measure(sample), printed);
      expect_as_printed(edition_22.measure(sample), of_22.at(name));
    });
    if (testing::Test::HasFailure()) return;
  }
}

TEST(IsoReference, RealPrintsGiveNistsValuesInBothEditions) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& set : fs::directory_iterator(test::shared_data() / "prints")) check_set(set);
}

TEST(IsoReference, OddPrintsGiveNistsValuesOrAreRefused) {
  SKIP_WITHOUT_SHARED_DATA();
  check_set(test::shared_data() / "odd-prints");
}

}  // namespace
}  // namespace ridgeq::measures
