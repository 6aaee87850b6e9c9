#include <fmt/core.h>

#include "core/base/text.hpp"
#include "nfiq2/forest/nist_model.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq {

Model Model::from_file(const std::string& path, std::string_view edition) try {
  if (model::is_nist_forest(path)) return from_memory(write_model_file(model::read_nist_forest(path, edition)));
  const std::vector<std::uint8_t> bytes = read_file(path, model::kMaxModelBytes);
  if (!model::is_model_file(bytes)) return from_memory(write_model_file(model::read_nist_model(path, bytes, edition)));
  Model compact = from_memory(bytes);
  model::check_edition(edition, compact.measures());
  return compact;
} catch (const Error& error) {
  throw Error(fmt::format("cannot use the model {}: {}", printable(path), error.what()));
}

}  // namespace ridgeq
