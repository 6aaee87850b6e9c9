#include "nfiq2/measures/groups.hpp"

namespace ridgeq::measures::iso {

Refusal region_mean(Analysis& print, Values& values) {
  std::int64_t sum = 0;
  for (const Run& run : print.region().runs)
    sum += sum_of_pixels(&print.pixels()(run.begin, run.y), run.end - run.begin);
  const std::int64_t count = pixel_count(print.region());
  values[kRegionMean] = count > 0 ? static_cast<double>(sum) / static_cast<double>(count) : 255;
  return Refusal::none;
}

}  // namespace ridgeq::measures::iso
