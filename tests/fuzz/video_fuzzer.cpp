// The Y4M reader.
#include "batch/y4m.hpp"
#include "input_file.hpp"
#include "ridgeq/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    ridgeq::batch::Y4mReader video(as_file(data, size));
    while (video.next()) {
    }
  } catch (const ridgeq::Error&) {
  }
  return 0;
}
