#include "options.hpp"

#include <set>

#include "io/files.hpp"
#include "progress_bar.hpp"

namespace ridgeq::cli {

void add_capture_options(CLI::App& app, AssessOptions& options) {
  add_input_kind_option(app, options.input, "What the images are; auto tells by itself");
  app.add_option("--ppi", options.ppi, "The prints' resolution, whatever their files say");
  add_size_option(app, options.raw_width, options.raw_height, "The size of files of bare pixels");
  add_named<Hand>(
      app, "--hand", options.hand,
      "The hand that is asked for, which gives four or five fingers their ISO positions; auto tells it from a photo");
  app.add_option("--position", options.position,
                 "The ISO position: 1 to 10; 13 or 14 for four right or left fingers; 15 for both thumbs");
  app.add_flag("--mirrored", options.mirrored,
               "The photos are mirror images, as saved selfies may be; a camera's own frames are not");
}

void add_input_options(CLI::App& app, Inputs& inputs) {
  CLI::Option* paths = app.add_option("PATH", inputs.paths, "Files, folders, or - for standard input");
  add_recursive_option(app, inputs.recursive);
  CLI::Option* lists =
      app.add_option("--list", inputs.lists, "A file that names one path a line, or - for standard input")
          ->type_name("FILE")
          ->allow_extra_args(false);
  app.parse_complete_callback([paths, lists, &app] {
    if (!*paths && !*lists && !*app.get_help_ptr()) throw CLI::RequiredError("A file, a folder or --list");
  });
}

void add_batch_options(CLI::App& app, BatchOptions& options) {
  add_input_options(app, options.inputs);
  add_threads_option(app, options.threads);
  add_capture_options(app, options.assess);
  options.progress = progress_bar();
}

void add_recursive_option(CLI::App& app, bool& recursive) {
  app.add_flag("-r,--recursive", recursive, "Go into sub-folders");
}

void add_threads_option(CLI::App& app, int& threads) {
  app.add_option("-j,--threads", threads, "Threads; every core unless given")
      ->check(CLI::Range(0, 4096).description(""));
}

void add_input_kind_option(CLI::App& app, std::optional<Input>& input, const std::string& help) {
  add_named<Input>(app, "--input", input, help, {{"auto", std::nullopt}});
}

void add_size_option(CLI::App& app, int& width, int& height, const std::string& help) {
  const auto set = [&width, &height](const std::string& size) {
    char rest = 0;
    if (std::sscanf(size.c_str(), "%5d%*1[xX]%5d%c", &width, &height, &rest) != 2 || width <= 0 || height <= 0) {
      throw CLI::ValidationError("--size", "give WIDTHxHEIGHT, such as 400x500");
    }
  };
  app.add_option_function<std::string>("--size", set, help)->type_name("WxH");
}

CLI::Option* add_method_option(CLI::App& app, SegmentMethod& method) {
  return add_named<SegmentMethod>(app, "--method", method,
                                  "Segment by a network over the whole print (default), or as Zhu et al. (2006) do");
}

// After a slip such as `-o *.png`, it names a capture that is not among the inputs. A .yaml file is the forest behind
// an NFIQ 2 model, which the user never names.
std::string check_output_name(const std::string& path) {
  static const std::set<std::string> kTaken{
      ".an2", ".avif", ".bmp", ".eft", ".fir", ".heic", ".heif", ".j2k",  ".jp2", ".jpeg", ".jpg", ".pam", ".pbm",
      ".pgm", ".png",  ".ppm", ".raw", ".tif", ".wsq",  ".xyt",  ".tiff", ".y4m", ".yaml", ".fmr", ".gif", ".webp"};
  if (!kTaken.contains(CLI::ignore_case(std::filesystem::path(path).extension()))) return {};
  return path + " is named like an input; give the output another ending";
}

CLI::Option* add_folder_option(CLI::App& app, std::filesystem::path& folder, const std::string& help) {
  return app.add_option("--out", folder, help)->type_name("DIR");
}

void add_overwrite_option(CLI::App& app, bool& overwrite) {
  app.add_flag("--overwrite", overwrite, "Also replace files in the folder that this command did not write");
}

void add_writing_options(CLI::App& app, BatchOptions& options, CLI::Option* folder) {
  add_overwrite_option(app, options.overwrite);
  add_output_option(app, options.manifest, "--manifest", "List what was written there, as file,finger,position,output")
      ->needs(folder);
}

void add_subjects_option(CLI::App& app, std::optional<Subjects>& subjects) {
  add_named<Subjects>(app, "--subjects", subjects,
                      "What tells people apart; auto takes folders where one file name occurs in two",
                      {{"auto", std::nullopt}});
}

void add_label_options(CLI::App& app, std::string& version, std::optional<int>& threshold) {
  app.add_option("--model-version", version, "The version that the model's rows will give");
  app.add_option("--min-score", threshold, "The model's threshold: the lowest score that it accepts")
      ->check(CLI::Range(0, 100).description(""));
}

void ModelOptions::declare(CLI::App& app) {
  app.add_option("--model", name, "A model file, or one of: " + CLI::detail::join(Model::built_in_names(), ", "))
      ->type_name("NAME|FILE");
  app.add_option("--edition", edition, "The ISO measures of an NFIQ 2 model that does not say")->type_name("2.2|2.3");
}

Model ModelOptions::open(const std::filesystem::path& output) const {
  refuse_to_overwrite(output, name);
  return Model::open(name, edition);
}

}  // namespace ridgeq::cli
