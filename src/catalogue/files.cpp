// Models by their paths. The portable library opens no file, and lacks these.

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "nfiq2/forest/nist_model.hpp"
#include "ridgeq/files.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq {

Segmenter Segmenter::from_file(const std::filesystem::path& path) try {
  return from_memory(read_file(path, model::kMaxModelBytes));
} catch (const Error& error) {
  throw Error(fmt::format("{}: {}", printable(path.string()), error.what()));
}

}  // namespace ridgeq
