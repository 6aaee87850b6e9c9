

#include <algorithm>
#include <filesystem>

#include "core/base/embedded.hpp"
#include "core/base/text.hpp"
#include "core/model/model_file.hpp"
#include "ridgeq/model.hpp"

// CMake lists the models as RIDGEQ_MODEL(symbol, name).
#define RIDGEQ_MODEL(symbol, name) RIDGEQ_EMBEDDED(symbol)
#include "built_in_models.inc"
#undef RIDGEQ_MODEL

namespace ridgeq {
namespace {

constexpr std::string_view kDefaultForPhotos = "default-photo";
constexpr std::string_view kDefaultForPrints = "default-print";

struct Embedded {
  std::string_view name;
  Bytes file;
};

std::vector<Embedded> embedded_models() {
#define RIDGEQ_MODEL(symbol, name) {name, embedded::symbol()},
  return {
#include "built_in_models.inc"
  };
#undef RIDGEQ_MODEL
}

}  // namespace

std::vector<std::string> Model::built_in_names() {
  std::vector<std::string> names = {"default"};
  for (const Embedded& model : embedded_models()) {
    if (model.name != names.front()) names.emplace_back(model.name);
  }
  return names;
}

Model Model::built_in(std::string_view name) {
  if (name == kDefaultForPhotos) return built_in().for_photos();
  if (name == kDefaultForPrints) return built_in().for_prints();
  for (const Embedded& model : embedded_models()) {
    if (model.name != name) continue;
    Model found = from_memory(model.file);
    if (name != "default") return found;
    return {found.with({Input::photo, {}, {}}).photos_, found.prints_};
  }
  std::string names;
  for (const std::string& known : built_in_names()) names += (names.empty() ? "" : ", ") + known;
  throw Error(concat("there is no model \"", printable(name), "\"; give a model file, or one of: ", names));
}

Model Model::open(const std::string& name_or_path, std::string_view edition) {
  const std::vector<std::string> names = built_in_names();
  const std::string name = lower_case(name_or_path);
  if (std::ranges::count(names, name) != 0 || name == kDefaultForPhotos || name == kDefaultForPrints) {
    Model named = built_in(name);
    model::check_edition(edition, named.measures());
    return named;
  }
  const bool is_path = name_or_path.find_first_of("/.") != std::string::npos;
#ifdef RIDGEQ_PORTABLE
  if (is_path) throw Error("a build of the core alone opens no files; read the model file, and give its bytes");
#else
  std::error_code ignored;
  if (is_path || std::filesystem::exists(name_or_path, ignored)) return from_file(name_or_path, edition);
#endif
  return built_in(name_or_path);
}

}  // namespace ridgeq
