#include "nfiq2/measures/region.hpp"

#include "nfiq2/measures/blurs.hpp"
#include "nfiq2/measures/threshold.hpp"

namespace ridgeq::measures::iso {
namespace {

int count_holes(const Runs& component) {
  const RunComponents rest(complement(component), Connectivity::four);
  int holes = 0;
  for (int part = 0; part < rest.count(); ++part) holes += rest.touches_edge(part) ? 0 : 1;
  return holes;
}

/// Edition 2.2 fills every light area but the first one or two, wherever they lie.
Runs background_of_edition_22(Runs light) {
  const RunComponents areas(std::move(light), Connectivity::eight);
  const int holes = areas.count() > 0 ? count_holes(areas.only(0)) : 0;
  int kept = holes < 2 ? 1 : 0;
  if (holes == 0 && areas.count() > 1 && count_holes(areas.only(1)) == 0) kept = 2;
  return areas.select([kept](int area) { return area < kept; });
}

Runs background_of_edition_23(Runs light) {
  const RunComponents areas(std::move(light), Connectivity::four);
  return areas.select([&areas](int area) { return areas.touches_edge(area); });
}

}  // namespace

Runs light_areas(GreyView print) {
  Plane<std::uint8_t> smooth(print.width + 2 * kWideReach, print.height);
  const View<std::uint8_t> middle = smooth.view().crop({kWideReach, 0, print.width, print.height});
  erode_and_blur(print, middle);
  const int level = otsu_level(middle);
  mirror_into_margins(middle, kWideReach);
  wide_blur(runs_above(smooth.view(), level), middle);
  return runs_above(middle, otsu_level(middle));
}

Runs region_among(Runs light, Edition edition) {
  const auto background = edition == Edition::v2_2 ? background_of_edition_22 : background_of_edition_23;
  const RunComponents dark(complement(background(std::move(light))), Connectivity::four);
  const auto box_area = [&dark](int area) { return dark.box(area).width * dark.box(area).height; };
  int largest = 0;
  for (int area = 1; area < dark.count(); ++area) {
    if (box_area(area) > box_area(largest)) largest = area;
  }
  return dark.only(largest);
}

}  // namespace ridgeq::measures::iso
