#include "ridgeq/lab/synth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "options.hpp"
#include "progress_bar.hpp"
#include "ridgeq/error.hpp"
#include "ridgeq/lab/scenes.hpp"

namespace ridgeq::cli {
namespace {

void add_range(CLI::App& app, const std::string& flag, synth::Range& range, const std::string& help) {
  const auto set = [&range, flag](const std::string& text) {
    const std::size_t dash = text.find('-', 1);
    const std::string low = text.substr(0, dash);
    const std::string high = dash == std::string::npos ? low : text.substr(dash + 1);
    if (!CLI::detail::lexical_cast(low, range.low) || !CLI::detail::lexical_cast(high, range.high)) {
      throw CLI::ValidationError(flag, "give a whole number or a range, such as 80 or 66-100");
    }
  };
  app.add_option_function<std::string>(flag, set, help)->type_name("N[-M]");
}

void add_causes(CLI::App& app, synth::Options& options, synth::Kind kind) {
  for (const synth::Cause& cause : synth::causes_of(kind)) {
    std::string flag = fmt::format("--{}", cause.name);
    std::ranges::replace(flag, '_', '-');
    if (CLI::Option* shared = app.get_option_no_throw(flag)) {
      shared->group("Faults of both kinds, from 0 to 100, in place of what --quality gives");
      continue;
    }
    const auto set = [&options, name = std::string(cause.name)](const int& value) { options.causes[name] = value; };
    app.add_option_function<int>(flag, set, std::string(cause.meaning))
        ->group(fmt::format("Faults of a {}", name_of(kind)));
  }
}

constexpr const char* kSceneGroup = "Scenes: whole hands in their surroundings, with true masks";

void add_scene_options(CLI::App& app, scene::Options& options) {
  app.option_defaults()->group(kSceneGroup);
  app.add_option("--scenes", options.scenes, "How many scenes")->capture_default_str();
  add_named<scene::Shot>(app, "--shot", options.shot, "Only this kind of photo");
  add_size_option(app, options.width, options.height, "In pixels (default 1080x1920)");
  app.add_flag("--careful", options.careful, "Only sharp, well exposed photos in colour");
}

void refuse_options_of_other_kinds(const CLI::App& app, bool for_scenes) {
  const std::array shared{"--out", "--kind", "--seed", "--threads"};
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() == 0 || std::ranges::count(shared, option->get_name()) > 0) continue;
    if ((option->get_group() == kSceneGroup) == for_scenes) continue;
    throw Error(fmt::format(for_scenes ? fmt::runtime("{} does not apply to scenes; leave it out")
                                       : fmt::runtime("{} applies only to scenes; add --kind scene"),
                            option->get_name()));
  }
}

ExitStatus write_scenes(scene::Options scenes, const synth::Options& shared) {
  scenes.out = shared.out;
  scenes.seed = shared.seed;
  scenes.threads = shared.threads;
  scenes.progress = shared.progress;
  const std::filesystem::path table = scene::generate(scenes);
  fmt::print("Wrote {} scenes to {}; {} describes them.\n", scenes.scenes, scenes.out.string(), table.string());
  return kDone;
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<synth::Options>();
  const auto scenes = std::make_shared<scene::Options>();
  const auto kind = std::make_shared<std::optional<synth::Kind>>(synth::Kind::photo);  // Empty for scenes.
  add_folder_option(app, options->out, "Folder for FINGER_CAPTURE files, with their ground truth under truth/")
      ->required();
  add_choice(app, "--kind", *kind,
             {{"photo", synth::Kind::photo}, {"print", synth::Kind::print}, {"scene", std::nullopt}},
             "Phone photos of one finger (the default), scanner prints, or whole scenes");
  app.add_option("--fingers", options->fingers, "How many fingers")->capture_default_str();
  app.add_option("--captures", options->captures, "How many captures of each")->capture_default_str();
  app.add_option("--seed", options->seed, "The same seed gives the same files")->capture_default_str();
  add_range(app, "--quality", options->quality, "Drives every fault: 0 is worst, 100 best (default 0-100)");
  add_named<synth::Pattern>(app, "--pattern", options->pattern, "Only this class of pattern");
  add_range(app, "--skin-tone", options->skin_tone, "Photos: 0 is palest, 100 darkest (default 0-100)");
  add_named<synth::Light>(app, "--light", options->light, "Photos: only this light");
  add_named<synth::Framing>(app, "--framing", options->framing, "Photos: with surroundings (the default), or without");
  add_named<synth::Sensor>(app, "--sensor", options->sensor, "Prints: only this kind of sensor");
  add_threads_option(app, options->threads);
  add_overwrite_option(app, options->overwrite);
  add_causes(app, *options, synth::Kind::photo);
  add_causes(app, *options, synth::Kind::print);
  add_scene_options(app, *scenes);
  add_examples(
      app, {"ridgeq synth --out photos --fingers 20 --captures 4", "ridgeq synth --out blurred --quality 100 --blur 60",
            "ridgeq synth --out prints --kind print --quality 50-100 --residue 60",
            "ridgeq synth --out hands --kind scene --shot four_fingers --careful"});

  return [&app, options, scenes, kind] {
    refuse_options_of_other_kinds(app, !*kind);
    options->progress = progress_bar();
    if (!*kind) return write_scenes(*scenes, *options);
    options->kind = **kind;
    const synth::Summary summary = synth::generate(*options);
    fmt::print("Wrote {} samples to {}; {} describes them.\n", summary.samples, options->out.string(),
               summary.table.string());
    return kDone;
  };
}

const Command kSynth("synth", "Generate synthetic photos, prints or scenes with their ground truth", declare);

}  // namespace
}  // namespace ridgeq::cli
