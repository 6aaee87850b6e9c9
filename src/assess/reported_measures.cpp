#include "assess/reported_measures.hpp"

#include <algorithm>
#include <limits>

#include "catalogue/selection.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq {
namespace {

// The ISO measures come in the model's edition, so that they are the ones that it saw.
std::vector<MeasureName> reported_measures(const Model& model) {
  std::vector<MeasureName> used = model.for_photos().measures();
  const Model for_prints = model.for_prints();
  used.insert(used.end(), for_prints.measures().begin(), for_prints.measures().end());
  const auto iso = std::ranges::find(used, "iso", &MeasureName::family);
  std::vector<MeasureName> names = measures::names_of("iso", iso == used.end() ? "2.3" : iso->edition);
  for (const MeasureName& measure : used) {
    if (std::ranges::count(names, measure.name, &MeasureName::name) != 0) continue;
    std::ranges::move(measures::names_of(measure.family, measure.edition), std::back_inserter(names));
  }
  return names;
}

}  // namespace

// A family at a time, since one may refuse a sample that another measures.
std::vector<double> pipeline::measure_for_report(measures::Sample& sample, const Model& model) {
  const std::vector<MeasureName> names = reported_measures(model);
  std::vector<double> values;
  for (auto first = names.begin(); first != names.end();) {
    const auto last = std::find_if(first, names.end(), [&](const auto& name) { return name.family != first->family; });
    const measures::Measured measured = measures::Selection({first, last}).measure(sample);
    values.insert(values.end(), measured.values.begin(), measured.values.end());
    values.resize(last - names.begin(), std::numeric_limits<double>::quiet_NaN());
    first = last;
  }
  return values;
}

std::vector<std::string> measure_names(const Model& model) {
  std::vector<std::string> names;
  for (MeasureName& measure : reported_measures(model)) names.push_back(std::move(measure.name));
  return names;
}

}  // namespace ridgeq
