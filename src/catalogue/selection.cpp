#include "catalogue/selection.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.hpp"
#include "core/quality/utility.hpp"
#include "nfiq2/measures/iso.hpp"

#ifndef RIDGEQ_PORTABLE
#include "methods/brisque/brisque.hpp"
#include "methods/qmf/qmf.hpp"
#include "methods/sharpness/sharpness.hpp"
#endif

namespace ridgeq::measures {
namespace {

// A family has an entry for each of its editions.
constexpr const Family* kFamilies[] = {
    &quality::kFamily,   &quality::kFirstEdition, &iso::kEdition23,        &iso::kEdition22,
#ifndef RIDGEQ_PORTABLE
    &sharpness::kFamily, &brisque::kFamily,       &brisque::kFirstEdition, &qmf::kFamily,    &qmf::kBliindsFamily,
#endif
};

const Family& find_family(std::string_view name, std::string_view edition) {
  for (const Family* family : kFamilies) {
    if (family->name == name && family->edition == edition) return *family;
  }
  throw Error(concat("this ridgeq has no measures \"", printable(name), "\" of edition \"", printable(edition),
                     "\"; update ridgeq, or use a full build"));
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
      throw Error(concat("this ridgeq has no measure \"", printable(name.name), "\" in the family ", family.name, " ",
                         family.edition, "; update ridgeq"));
    }
    auto part = std::ranges::find(parts_, &family, &FamilyPart::family);
    if (part == parts_.end()) part = parts_.insert(part, {&family, {}, {}});
    part->wanted.set(index);
    part->places.emplace_back(index, place);
  }
}

Measured Selection::measure(Sample& sample) const {
  Measured measured{Refusal::none, std::vector<double>(size_)};
  for (const FamilyPart& part : parts_) {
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
