#pragma once

#include <functional>
#include <vector>

#include "methods/qmf/region.hpp"

namespace ridgeq::measures::qmf {

/// A filter's gain at a frequency in cycles a pixel. Only half of the plane is asked for, so it must be the same at
/// the opposite frequency.
using Filter = std::function<double(double fx, double fy)>;

/// Filters in the form that Spectra takes.
class FilterBank {
 public:
  explicit FilterBank(const std::vector<Filter>& filters);

  [[nodiscard]] View<const float> power_gains() const { return power_gains_.view(); }

 private:
  Plane<float> power_gains_;  ///< A column for each filter, padded to a multiple of 16.
};

/// The power spectrum, down to a period of 4.6 pixels, of a Gaussian window around each patch. By Parseval's theorem
/// it gives any filter's response there without a transform back, so hundreds of filters share this one.
class Spectra {
 public:
  static constexpr int kWindow = 32;

  explicit Spectra(InkedRegion& region);

  /// A row for each patch, with each filter's mean squared response in grey levels.
  [[nodiscard]] Plane<float> energies(const FilterBank& bank) const;

 private:
  Plane<float> powers_;
};

}  // namespace ridgeq::measures::qmf
