#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/model/model_file.hpp"
#include "io/files.hpp"
#include "io/listing.hpp"
#include "io/parallel.hpp"
#include "io/paths.hpp"
#include "io/text.hpp"
#include "nfiq2/forest/nist_model.hpp"
#include "nfiq2/tool/file_scorer.hpp"
#include "nfiq2/tool/sources.hpp"

namespace ridgeq::nfiq2 {
namespace {

namespace fs = std::filesystem;

/// Inputs may hide in lists and folders, which are not read ahead; but they can be told by their content.
void check_output_is_no_input(const Options& options) {
  std::error_code ignored;
  if (!fs::is_regular_file(options.output, ignored)) return;
  const std::string head = io::start_of(options.output, 4096);
  const Bytes start(reinterpret_cast<const std::uint8_t*>(head.data()), head.size());
  bool is_input =
      (!start.empty() && decode(start, {.colour = DecodeOptions::Colour::nfiq2}).front().message != kUnknownFormat) ||
      model::is_model_file(start) || model::is_nist_forest(options.output) || model::is_nist_information(start);
  const auto is_output = [&](const std::string& path) { return fs::equivalent(path, options.output, ignored); };
  is_input = is_input || std::ranges::any_of(options.paths, is_output) || std::ranges::any_of(options.lists, is_output);
  if (is_input) {
    throw Error(fmt::format("the output {} would overwrite an input, an image or a model; give -o another name",
                            printable(options.output)));
  }
}

void check(const Options& options, const Scorer& scorer) {
  for (const std::string& path : options.paths) {
    if (is_record_store(path)) throw Error(fmt::format("cannot read {}: {}", printable(path), kNoRecordStores));
  }
  if (options.quality_blocks && scorer.edition() == "2.2") {
    throw Error("edition 2.2 has no quality block values; leave out -b, or use a model of edition 2.3");
  }
  check_output_is_no_input(options);
}

void score_all(const FileScorer& files, const PathSource& next, int threads, OutputFile& output, Summary& total) {
  const auto count = [&total](const Summary& part) {
    total.scored += part.scored;
    total.failed += part.failed;
  };
  if (threads == 1 || files.may_ask()) {
    // A file's rows are written as they come, so that questions stand between the right ones.
    while (const auto path = next())
      count(files.score(*path, [&output](std::string_view text) { output.write(text); }));
    return;
  }
  io::run_in_order(threads, [&]() -> io::Task {
    const std::optional<std::string> path = next();
    if (!path) return {};
    return [&, path]() -> io::Finish {
      std::string lines;
      const Summary part = files.score(*path, [&lines](std::string_view text) { lines += text; });
      return [&, part, lines = std::move(lines)] {
        output.write(lines);
        count(part);
      };
    };
  });
}

}  // namespace

Summary run(const Model& model, const Options& options) {
  const Scorer scorer(model);
  check(options, scorer);
  const RowFormat format(options, scorer.edition() != "2.2");
  const bool is_bare = options.paths.size() == 1 && !is_folder(options.paths.front()) && options.lists.empty() &&
                       !options.feedback && !options.measures && !options.times && !options.quality_blocks;

  OutputFile output(options.output);
  if (options.debug)
    output.write(debug_line(fmt::format("Model Name: {}, edition {}", model.name(), scorer.edition())));
  if (!is_bare && (!options.paths.empty() || !options.lists.empty())) output.write(format.header());
  Summary summary;
  using Mode = FileScorer::Mode;
  score_all({scorer, options, format, is_bare ? Mode::bare : Mode::named}, files_and_folders(options), options.threads,
            output, summary);
  score_all({scorer, options, format, Mode::listed}, listed_files(options), options.threads, output, summary);
  output.commit();
  return summary;
}

}  // namespace ridgeq::nfiq2
