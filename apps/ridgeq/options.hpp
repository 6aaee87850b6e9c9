#pragma once

// The options that several commands share.

#include "choice.hpp"
#include "command.hpp"
#include "ridgeq/batch.hpp"
#include "ridgeq/lab/subjects.hpp"
#include "ridgeq/model.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq::cli {

/// Declares --input, --ppi, --size, --hand, --position and --mirrored.
void add_capture_options(CLI::App& app, AssessOptions& options);

/// Declares the paths, -r and --list.
void add_input_options(CLI::App& app, Inputs& inputs);

/// Declares the input options, -j and the capture options.
void add_batch_options(CLI::App& app, BatchOptions& options);

void add_recursive_option(CLI::App& app, bool& recursive);
void add_threads_option(CLI::App& app, int& threads);
void add_input_kind_option(CLI::App& app, std::optional<Input>& input, const std::string& help);
void add_size_option(CLI::App& app, int& width, int& height, const std::string& help);
CLI::Option* add_method_option(CLI::App& app, SegmentMethod& method);

std::string check_output_name(const std::string& path);

/// An option that names a table, a page or a model to write.
template <typename Path>
CLI::Option* add_output_option(CLI::App& app, Path& path, const std::string& flags = "-o,--output",
                               const std::string& help = "Write there, not to standard output") {
  return app.add_option(flags, path, help)->type_name("FILE")->check(check_output_name);
}

/// Declares --out as the folder to write to.
CLI::Option* add_folder_option(CLI::App& app, std::filesystem::path& folder, const std::string& help);

void add_overwrite_option(CLI::App& app, bool& overwrite);

/// Declares --overwrite and --manifest, for a command that writes prints or masks into `folder`.
void add_writing_options(CLI::App& app, BatchOptions& options, CLI::Option* folder);

void add_subjects_option(CLI::App& app, std::optional<Subjects>& subjects);

/// Declares --model-version and --min-score, for a command that writes a model file.
void add_label_options(CLI::App& app, std::string& version, std::optional<int>& threshold);

struct ModelOptions {
  /// Declares --model and --edition.
  void declare(CLI::App& app);

  /// Throws Error if the command's `output` would replace the model.
  [[nodiscard]] Model open(const std::filesystem::path& output = {}) const;

  std::string name = "default";
  std::string edition;
};

}  // namespace ridgeq::cli
