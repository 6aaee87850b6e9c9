#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/model/family.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::measures {

/// All the measures of a family, in order, such as names_of("iso", "2.3"). Throws Error if there is none.
std::vector<MeasureName> names_of(std::string_view family, std::string_view edition);

struct Measured {
  Refusal refusal = Refusal::none;
  std::vector<double> values;  ///< One for each name of the selection; none if refused.

  explicit operator bool() const { return refusal == Refusal::none; }
};

/// A list of measures, such as a model's, looked up once. Immutable, so threads may share it.
class Selection {
 public:
  /// Throws Error for a measure that this release does not have.
  explicit Selection(std::span<const MeasureName> names);

  /// Computes only the named measures, and only those that no other selection has computed for this sample.
  [[nodiscard]] Measured measure(Sample& sample) const;

 private:
  struct FamilyPart {
    const Family* family;
    Wanted wanted;
    std::vector<std::pair<std::size_t, std::size_t>> places;  ///< Index in the family, and in the selection.
  };

  std::vector<FamilyPart> parts_;
  std::size_t size_;
};

}  // namespace ridgeq::measures
