#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "io/table.hpp"
#include "io/text.hpp"
#include "lab/accuracy/errors.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

constexpr std::size_t kMostOfAnImage = 5000;
constexpr double kStepsOfATurn = 256;

struct ListedMinutia {
  double x;
  double y;
  std::optional<double> angle;
};

using ByImage = std::map<std::string, std::vector<ListedMinutia>>;

ByImage read_minutiae(const std::string& path) {
  io::TableReader table(path, {io::kFileColumn, {"x"}, {"y"}});
  const std::size_t file = table.column(io::kFileColumn);
  const std::size_t x_column = table.column({"x"});
  const std::size_t y_column = table.column({"y"});
  const std::optional<std::size_t> angle_column = table.find({"angle"});
  ByImage minutiae;
  std::map<std::string, std::string> paths;
  while (table.next()) {
    const std::optional<double> x = table.number(x_column);
    const std::optional<double> y = table.number(y_column);
    if (!x || !y) table.fail("a minutia needs both x and y; complete the row or remove it");
    const std::optional<double> angle = angle_column ? table.number(*angle_column) : std::nullopt;
    if (angle && std::abs(*angle) > kStepsOfATurn) table.fail("give angles in 1/256 of a turn, not in degrees");
    std::vector<ListedMinutia>& of_image = minutiae[joining_name(table.text(file), paths)];
    if (of_image.size() == kMostOfAnImage)
      table.fail(fmt::format("an image has over {} minutiae; keep its best", kMostOfAnImage));
    of_image.push_back({*x, *y, angle});
  }
  return minutiae;
}

std::size_t count_pairs(const std::vector<ListedMinutia>& truth, const std::vector<ListedMinutia>& found,
                        const TruthOptions& options) {
  std::vector<std::tuple<float, std::uint16_t, std::uint16_t>> candidates;
  for (std::size_t t = 0; t < truth.size(); ++t) {
    for (std::size_t f = 0; f < found.size(); ++f) {
      const double squared = std::pow(truth[t].x - found[f].x, 2) + std::pow(truth[t].y - found[f].y, 2);
      if (squared > options.distance * options.distance) continue;
      const double turn = truth[t].angle && found[f].angle ? *truth[t].angle - *found[f].angle : 0;
      if (std::abs(std::remainder(turn, kStepsOfATurn)) * 360 / kStepsOfATurn <= options.angle)
        candidates.emplace_back(squared, t, f);
    }
  }
  std::ranges::sort(candidates);
  std::vector<bool> true_taken(truth.size());
  std::vector<bool> found_taken(found.size());
  std::size_t pairs = 0;
  for (const auto& [squared, t, f] : candidates) {
    if (true_taken[t] || found_taken[f]) continue;
    true_taken[t] = found_taken[f] = true;
    ++pairs;
  }
  return pairs;
}

}  // namespace

void judge_minutiae(const std::filesystem::path& true_table, const TruthOptions& options, Accuracy& accuracy) {
  const ByImage truth = read_minutiae(true_table);
  accuracy.inputs.push_back(true_table);
  for (const std::string& table : options.minutiae) {
    ByImage found = read_minutiae(table);
    accuracy.inputs.push_back(table);
    const auto strangers =
        std::ranges::count_if(found, [&](const auto& image) { return !truth.contains(image.first); });
    const auto absent = std::ranges::count_if(truth, [&](const auto& image) { return !found.contains(image.first); });
    const std::string name = printable(table);
    if (absent == std::ssize(truth)) {
      throw Error(
          fmt::format("{} has no image of {}; give the truth of the same files", name, printable(true_table.string())));
    }
    if (strangers > 0)
      accuracy.notes.push_back(
          fmt::format("{} of the images in {} have no true minutiae, and are left out", strangers, name));
    if (absent > 0)
      accuracy.notes.push_back(
          fmt::format("{} has no row for {} of the images, whose minutiae count as lost", name, absent));

    MinutiaeErrors errors{table, truth.size()};
    for (const auto& [image, true_ones] : truth) {
      const std::vector<ListedMinutia>& found_ones = found[image];
      const std::size_t pairs = count_pairs(true_ones, found_ones, options);
      const ImageErrors& own = errors.each.emplace_back(
          ImageErrors{image, true_ones.size(), true_ones.size() - pairs, found_ones.size() - pairs});
      errors.true_minutiae += own.true_minutiae;
      errors.lost += own.lost;
      errors.spurious += own.spurious;
      errors.error_index += own.error_index();
    }
    errors.error_index /= static_cast<double>(truth.size());
    accuracy.minutiae.push_back(errors);
  }
}

}  // namespace ridgeq::evaluate
