// The readers of minutiae templates, and the features of whatever they accept.
#include <unistd.h>

#include <cmath>
#include <cstdlib>

#include "ridgeq/templates.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ridgeq;
  static std::FILE* const file = std::tmpfile();
  static const std::string path = "/dev/fd/" + std::to_string(fileno(file));
  if (ftruncate(fileno(file), 0) != 0 || pwrite(fileno(file), data, size, 0) < 0) std::abort();
  templates::Options options;
  if (size % 3 != 0) options.layout = static_cast<templates::XytLayout>(size % 3 - 1);
  try {
    for (const templates::Finger& finger : templates::measure_file(path, options)) {
      for (const double value : finger.features) {
        if (!std::isfinite(value)) std::abort();
      }
    }
  } catch (const Error&) {
  }
  return 0;
}
