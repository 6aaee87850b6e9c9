#pragma once

#include <array>
#include <cstdint>

#include "core/model/family.hpp"
#include "nfiq2/measures/names.hpp"

/// The quality measures of ISO/IEC 29794-4, to the last digit as NFIQ 2 computes them.
namespace ridgeq::measures::iso {

enum class Edition : std::uint8_t { v2_2, v2_3 };

using Values = std::array<double, kCount>;

extern const Family kEdition23;
extern const Family kEdition22;

/// The measures come in ten groups, which NFIQ 2 times.
inline constexpr std::size_t kGroups = 10;
std::string_view group_name(std::size_t group);

/// All that NFIQ 2 reports of a print, but for the score. Only `refusal` is meaningful if there is one.
struct Report {
  Refusal refusal = Refusal::none;
  Values values{};
  double grey_deviation = 0;
  std::int64_t region_pixels = 0;
  std::array<double, kGroups> milliseconds{};
};

Report report(Sample& sample, Edition edition);

}  // namespace ridgeq::measures::iso
