#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/lines.hpp"
#include "io/number.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

constexpr double kFarthest = 100'000;
constexpr std::size_t kEnoughToSuspectM1 = 12;  // So many real minutiae hardly ever all point upwards.
constexpr std::size_t kMostTitleLines = 10;

/// Up to six, which is one too many.
std::vector<std::string_view> fields_of(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> fields;
  while (!line.empty() && fields.size() < 6) {
    std::string_view field = line.substr(0, line.find_first_of(separators));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
    if (field.ends_with(',')) field.remove_suffix(1);
    if (!field.empty()) fields.push_back(field);
  }
  return fields;
}

/// From `x y angle`, which a quality and a type may follow.
std::optional<MinutiaPoint> minutia_of(const std::vector<std::string_view>& fields) {
  if (fields.size() < 3 || fields.size() > 5) return std::nullopt;
  const auto x = io::parse_number(fields[0]), y = io::parse_number(fields[1]), angle = io::parse_number(fields[2]);
  if (!x || !y || !angle) return std::nullopt;
  return MinutiaPoint{x->value, y->value, angle->value};
}

std::vector<MinutiaPoint> as_written(io::LineReader& lines) {
  std::vector<MinutiaPoint> minutiae;
  std::size_t titles = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    std::vector<std::string_view> fields = fields_of(*line, " \t;");
    if (fields.size() == 1) fields = fields_of(fields[0], ",");  // Beside another separator, a comma is decimal.
    if (fields.empty()) continue;
    const std::optional<MinutiaPoint> minutia = minutia_of(fields);
    if (!minutia) {
      const bool may_be_title = fields.size() == 1 || !io::parse_number(fields[0]);
      if (minutiae.empty() && may_be_title && ++titles <= kMostTitleLines) continue;
      lines.fail("this is no minutia; write x, y, the angle and perhaps a quality");
    }
    if (std::max(std::abs(minutia->x), std::abs(minutia->y)) > kFarthest || std::abs(minutia->degrees) > 360) {
      lines.fail("the minutia is out of range; give x and y in pixels, then the angle in degrees");
    }
    if (minutiae.size() == measures::qmf::kMostMinutiae) {
      lines.fail(fmt::format("there are more than {} minutiae; give one finger a file", minutiae.size()));
    }
    minutiae.push_back(*minutia);
  }
  if (minutiae.empty() && titles > 0) throw Error(lines.name() + " lists no minutiae; give an .xyt file or a record");
  return minutiae;
}

}  // namespace

StoredTemplate read_xyt(const std::string& path, const Options& options) {
  io::LineReader lines(path);
  std::vector<MinutiaPoint> minutiae = as_written(lines);
  const bool fits_m1 =
      std::ranges::all_of(minutiae, [](const MinutiaPoint& at) { return at.degrees >= 0 && at.degrees <= 180; });
  if (!options.layout && fits_m1 && minutiae.size() >= kEnoughToSuspectM1) {
    throw Error(lines.name() + " has no angle above 180, as if MINDTCT wrote it with -m1; give its layout, m1 or nist");
  }
  const bool m1 = options.layout == XytLayout::m1;
  if (m1 && !fits_m1) throw Error(lines.name() + " has angles beyond 180, so its layout is not m1; choose nist");

  const double scale = kPpi / options.ppi.value_or(kPpi);
  for (auto& [x, y, degrees] : minutiae) {
    x *= scale;
    y *= m1 ? scale : -scale;
    degrees = std::fmod(m1 ? 2 * degrees : degrees + 540, 360);
  }
  return {std::nullopt, std::move(minutiae)};
}

}  // namespace ridgeq::templates
