#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "io/embedded.hpp"
#include "io/text.hpp"
#include "model/nist_model.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq {
namespace {

constexpr std::string_view kDefaultForPhotos = "default-photo";
constexpr std::string_view kDefaultForPrints = "default-print";

struct Embedded {
  std::string_view name;
  Bytes file;
};

}  // namespace

// CMake lists the models as RIDGEQ_MODEL(symbol, name).
#define RIDGEQ_MODEL(symbol, name) RIDGEQ_EMBEDDED(symbol)
#include "built_in_models.inc"
#undef RIDGEQ_MODEL

static std::vector<Embedded> embedded_models() {
#define RIDGEQ_MODEL(symbol, name) {name, symbol()},
  return {
#include "built_in_models.inc"
  };
#undef RIDGEQ_MODEL
}

std::vector<std::string> Model::built_in_names() {
  std::vector<std::string> names = {"default"};
  for (const Embedded& model : embedded_models()) {
    if (model.name != kDefaultForPhotos && model.name != kDefaultForPrints) names.emplace_back(model.name);
  }
  return names;
}

Model Model::built_in(std::string_view name) {
  if (name == "default") return {built_in(kDefaultForPhotos).photos_, built_in(kDefaultForPrints).prints_};
  for (const Embedded& model : embedded_models()) {
    if (model.name == name) return from_memory(model.file);
  }
  throw Error(fmt::format("there is no model \"{}\"; give a model file, or one of: {}", io::printable(name),
                          fmt::join(built_in_names(), ", ")));
}

Model Model::open(const std::string& name_or_path, std::string_view edition) {
  const std::vector<std::string> names = built_in_names();
  const std::string name = io::lower_case(name_or_path);
  if (std::ranges::count(names, name) != 0 || name == kDefaultForPhotos || name == kDefaultForPrints) {
    Model named = built_in(name);
    model::check_edition(edition, named.measures());
    return named;
  }
  std::error_code ignored;
  const bool is_path =
      name_or_path.find_first_of("/.") != std::string::npos || std::filesystem::exists(name_or_path, ignored);
  return is_path ? from_file(name_or_path, edition) : built_in(name_or_path);
}

}  // namespace ridgeq
