// The readers of minutiae templates, and the features of whatever they accept.
#include <cmath>
#include <cstdlib>

#include "input_file.hpp"
#include "ridgeq/templates.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ridgeq;
  templates::Options options;
  if (size % 3 != 0) options.layout = static_cast<templates::XytLayout>(size % 3 - 1);
  try {
    for (const templates::MeasuredFinger& finger : templates::measure_file(as_file(data, size), options)) {
      for (const double value : finger.features) {
        if (!std::isfinite(value)) std::abort();
      }
    }
  } catch (const Error&) {
  }
  return 0;
}
