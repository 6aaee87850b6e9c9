#include "measures/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/text.hpp"
#include "measures/brisque/brisque.hpp"
#include "measures/iso/iso.hpp"
#include "measures/qmf/qmf.hpp"
#include "measures/sharpness/sharpness.hpp"
#include "measures/utility/utility.hpp"

namespace ridgeq::measures {
namespace {

// A family is a folder here, and a line for each of its editions.
constexpr const Family* kFamilies[] = {
    &iso::kEdition23, &iso::kEdition22,     &sharpness::kFamily, &brisque::kFamily,
    &qmf::kFamily,    &qmf::kBliindsFamily, &utility::kFamily,
};

const Family& find_family(std::string_view name, std::string_view edition) {
  for (const Family* family : kFamilies) {
    if (family->name == name && family->edition == edition) return *family;
  }
  throw Error(fmt::format("this ridgeq has no measures \"{}\" of edition \"{}\"; update ridgeq", io::printable(name),
                          io::printable(edition)));
}

/// What has been measured of a sample.
struct Results {
  struct OfFamily {
    Wanted known;
    std::array<double, kMaxFamilySize> values{};
  };

  explicit Results(Sample& /*sample*/) {}

  std::map<const Family*, OfFamily> by_family;
};

}  // namespace

std::string_view describe(Refusal refusal) {
  switch (refusal) {
    case Refusal::none:
      break;
    case Refusal::blank:
      return "the image is blank";
    case Refusal::little_foreground:
      return "too little of the image shows ridges";
    case Refusal::few_minutiae:
      return "the print has fewer than six minutiae";
    case Refusal::no_gradients:
      return "the print has no contrast";
    case Refusal::no_orientation_flow:
      return "the print is too small or too uniform to show the flow of its ridges";
    case Refusal::no_ridges:
      return "no part of the print shows several ridges side by side";
  }
  return {};
}

std::vector<MeasureName> names_of(std::string_view family, std::string_view edition) {
  std::vector<MeasureName> names;
  for (const std::string_view name : find_family(family, edition).measures) {
    names.push_back({std::string(family), std::string(edition), std::string(name)});
  }
  return names;
}

Selection::Selection(std::span<const MeasureName> names) : size_(names.size()) {
  for (std::size_t place = 0; place < names.size(); ++place) {
    const MeasureName& name = names[place];
    const Family& family = find_family(name.family, name.edition);
    const std::size_t index = std::ranges::find(family.measures, name.name) - family.measures.begin();
    if (index == family.measures.size()) {
      throw Error(fmt::format("this ridgeq has no measure \"{}\" in the family {} {}; update ridgeq",
                              io::printable(name.name), family.name, family.edition));
    }
    auto part = std::ranges::find(parts_, &family, &Part::family);
    if (part == parts_.end()) part = parts_.insert(part, {&family, {}, {}});
    part->wanted.set(index);
    part->places.emplace_back(index, place);
  }
}

Measured Selection::measure(Sample& sample) const {
  Measured measured{Refusal::none, std::vector<double>(size_)};
  for (const Part& part : parts_) {
    Results::OfFamily& results = sample.shared<Results>().by_family[part.family];
    if (const Wanted missing = part.wanted & ~results.known; missing.any()) {
      auto values = results.values;  // A refusal may leave them half written.
      const Refusal refusal = part.family->compute(sample, missing, {values.data(), part.family->measures.size()});
      if (refusal != Refusal::none) return {refusal, {}};
      results = {results.known | missing, values};
    }
    for (const auto& [index, place] : part.places) measured.values[place] = results.values[index];
  }
  return measured;
}

}  // namespace ridgeq::measures
