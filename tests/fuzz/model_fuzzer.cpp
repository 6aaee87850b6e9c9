// The readers of compact model files and of NFIQ 2's forests, and the prediction of whatever they accept.
#include <libdeflate.h>

#include <cstring>

#include "core/model/model_file.hpp"
#include "input_file.hpp"
#include "ridgeq/model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ridgeq;
  constexpr std::size_t kChecksumAt = 8;
  constexpr std::size_t kBodyAt = 12;
  std::vector<std::uint8_t> file(data, data + size);
  const bool is_compact = size > kBodyAt && model::is_model_file(file);
  if (is_compact) {
    // A wrong checksum would keep every mutation from the code behind it.
    const std::uint32_t checksum = libdeflate_crc32(0, data + kBodyAt, size - kBodyAt);
    std::memcpy(&file[kChecksumAt], &checksum, sizeof checksum);
  }
  try {
    const Model model = is_compact ? Model::from_memory(file) : Model::from_file(as_file(data, size), "2.3");
    for (const double value : {0.0, 0.5, -1e9}) {
      const int score = model.score(std::vector(model.measures().size(), value));
      if (score < 0 || score > 100) std::abort();
    }
  } catch (const Error&) {
  }
  return 0;
}
