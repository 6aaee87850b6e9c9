#pragma once

#include <memory>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"

namespace ridgeq::match {

struct Features;

/// What the matcher keeps of one print: about 30 KB. Immutable, cheap to copy, and safe to share between threads.
class RIDGEQ_API Template {
 public:
  Template() = default;  ///< Matches nothing.

  /// Of Assessment::ridge_map, which leaves a scanner print's residue out.
  explicit Template(const RidgeMap& map);

  /// Of all of an upright grey print at 500 ppi, such as Assessment::print. If `mask` is given, it is grey and of the
  /// same size, and the print is ignored where it is 0. Throws Error for other formats or sizes.
  explicit Template(const ImageView& print, const ImageView& mask = {});

  [[nodiscard]] int minutiae() const;

  friend RIDGEQ_API double compare(const Template& a, const Template& b);

 private:
  std::shared_ptr<const Features> features_;
};

/// How alike two prints are, from 0 up, in either order. Two fingers seldom score above 20.
RIDGEQ_API double compare(const Template& a, const Template& b);

}  // namespace ridgeq::match
