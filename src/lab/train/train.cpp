#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "lab/train/recipe.hpp"

namespace ridgeq::train {
namespace {

constexpr int kFewestSamples = 80;
constexpr int kMostSamples = 10'000'000;

struct Recipe {
  RecipeName name;
  Trained (*run)(const Options&);
  std::optional<Input> input{};  ///< What its synthetic samples are, if they are always of one kind.
  bool takes_comparisons = false;
  Preparation preparation = Preparation::learned;
};

constexpr std::array kRecipes{
    Recipe{{"default", "a network that predicts how a photo or print will match its mates"},
           train_default,
           {},
           /*takes_comparisons=*/true},
    Recipe{{"reliability", "the network within default's measures that rates each minutia"}, train_reliability},
    Recipe{{"input-kind", "the network that tells a photo from a print"}, train_input_kind},
    Recipe{{"mclfiq", "a random forest on the 69 ISO measures of good and poor photos"},
           train_mclfiq,
           Input::photo,
           false,
           Preparation::mclfiq},
    Recipe{
        {"qmf", "weights for 36 features, evolved to follow mated scores"}, train_qmf, {}, /*takes_comparisons=*/true},
    Recipe{{"bliinds", "the weights within qmf's first feature"}, train_bliinds},
    Recipe{{"sharpness", "the scale of the share of edge pixels in a photo"},
           train_sharpness,
           Input::photo,
           false,
           Preparation::filtered},
    Recipe{{"brisque", "a support vector regressor on 36 statistics of a photo"},
           train_brisque,
           Input::photo,
           false,
           Preparation::filtered},
    Recipe{{"segmenter", "the networks and the classifier that tell a print from background and residue"},
           train_segmenter},
};

const Recipe& recipe_for(std::string_view model) {
  std::vector<std::string_view> known;
  for (const Recipe& recipe : kRecipes) {
    if (recipe.name.model == model) return recipe;
    known.push_back(recipe.name.model);
  }
  throw Error(fmt::format("there is no recipe for a model '{}'; choose from {}", model, fmt::join(known, ", ")));
}

void check(const Options& options, const Recipe& recipe) {
  model::check(ModelLabel{{}, options.version, options.min_score});
  if (options.out.empty()) throw Error("no file to write the model to; name one");
  const auto full = [](const std::filesystem::path& path) { return weakly_canonical(absolute(path)); };
  if (!options.importance.empty() && full(options.out) == full(options.importance)) {
    throw Error("the model and its importance table would be one file; give them different names");
  }
  if (options.comparisons.empty() && !options.captures.empty() && recipe.run != train_default)
    throw Error("captures need their comparisons; name the table, or choose the model default");
  if (!options.comparisons.empty() && !recipe.takes_comparisons) {
    throw Error(fmt::format("{} is not trained on comparisons; choose the model default or qmf, or leave them out",
                            options.model));
  }
  if (!options.samples) return;
  if (!options.labels.empty() || !options.comparisons.empty() || !options.captures.empty())
    throw Error("your own files take the place of synthetic samples; ask for one or the other");
  if (*options.samples < kFewestSamples || *options.samples > kMostSamples) {
    throw Error(
        fmt::format("the number of samples is {}; give {} to {}", *options.samples, kFewestSamples, kMostSamples));
  }
}

}  // namespace

std::vector<RecipeName> recipes() {
  std::vector<RecipeName> names;
  for (const Recipe& recipe : kRecipes) names.push_back(recipe.name);
  return names;
}

std::string recipe_of(const Options& options) {
  if (!options.model.empty()) return options.model;
  return options.captures.empty() && options.comparisons.empty() ? "mclfiq" : "default";
}

Summary train(const Options& given) {
  Options options = given;
  options.model = recipe_of(given);
  const Recipe& recipe = recipe_for(options.model);
  check(options, recipe);
  // Opened first, so that a bad path fails before the long wait.
  OutputFile out(options.out);
  std::optional<OutputFile> table;
  if (!options.importance.empty()) table.emplace(options.importance);

  auto [file, summary] = recipe.run(options);
  if (summary.inputs.empty() && recipe.input) file.label.input = recipe.input;
  if (summary.inputs.size() == 1) file.label.input = *summary.inputs.begin();
  model::relabel(file, {{}, options.version, options.min_score, recipe.preparation});

  const std::vector<std::uint8_t> bytes = model::write_model_file(file);
  out.write(bytes);
  out.commit();
  summary.figures.push_back({"model file, bytes", static_cast<double>(bytes.size())});

  std::ranges::stable_sort(summary.importance, std::greater{}, &Importance::share);
  if (table) {
    table->write("measure,importance\n");
    for (const auto& [measure, share] : summary.importance) table->write(fmt::format("{},{:.5f}\n", measure, share));
    table->commit();
  }
  return summary;
}

}  // namespace ridgeq::train
