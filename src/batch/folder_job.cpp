#include "batch/folder_job.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <deque>

#include "io/files.hpp"
#include "io/text.hpp"

namespace ridgeq::batch {

std::string subject_of(int number, const Image& image) {
  return fmt::format("{}-{:08x}", number, libdeflate_crc32(0, image.row(0), image.size()));
}

Manifest::Manifest(const BatchOptions& options) {
  if (options.manifest.empty()) return;
  const auto full = [](const std::filesystem::path& path) { return weakly_canonical(absolute(path)); };
  if (!options.inputs.output.empty() && full(options.manifest) == full(options.inputs.output))
    throw Error("the manifest and the output would be one file; give them different names");
  for (const auto* named : {&options.inputs.paths, &options.inputs.lists}) {
    for (const std::string& input : *named) refuse_to_overwrite(options.manifest, input);
  }
  file_.emplace(options.manifest).write("file,finger,position,output\n");
}

void Manifest::add(std::string_view rows) {
  if (file_) file_->write(rows);
}

void Manifest::commit() {
  if (file_) file_->commit();
}

std::string write_results(const std::string& input, std::vector<Product> results, io::Outputs& outputs) {
  const auto cell = [](std::optional<int> number) { return number ? fmt::to_string(*number) : ""; };
  std::vector<io::Outputs::File> files;
  std::vector<std::string> subjects;
  std::vector<std::string> starts;
  for (Product& result : results) {
    subjects.push_back(result.subject);
    std::ranges::move(result.files, std::back_inserter(files));
    starts.resize(files.size(),
                  fmt::format("{},{},{},", io::csv_field(input), cell(result.finger), cell(result.position)));
  }
  std::string rows;
  for (std::size_t row = 0; const std::filesystem::path& path : outputs.write(files, subjects))
    rows += starts[row++] + io::csv_field(path.native()) + '\n';
  return rows;
}

void run_folder_job(const BatchOptions& options, const std::filesystem::path& folder, const io::Naming& naming,
                    const WritingJob& job, const BatchSink& sink) {
  check(options.assess);
  // All is listed and claimed before anything is written: no output is taken for an input, and a refusal comes first.
  Inputs inputs = options.inputs;
  if (inputs.output.empty()) inputs.output = options.manifest;
  io::OutputFolder output(folder, inputs, naming, options.overwrite);
  Manifest manifest(options);
  BatchOptions listed = options;
  listed.inputs = {};
  std::deque<io::Outputs> claims;
  for (const io::OutputFolder::ListedInput& input : output.inputs()) {
    listed.inputs.paths.push_back(input.path);
    claims.push_back(output.claim(input));
  }

  run_batch(listed, [&](const std::string& path) -> io::Task {
    io::Outputs claim = std::move(claims.front());
    claims.pop_front();
    return [&, path, outputs = std::move(claim)]() mutable -> io::Finish {
      std::string rows;
      int images = 0;
      auto assessments = for_each_capture(path, options.assess, [&](const Capture& capture, int earlier_fingers) {
        std::vector<Product> results;
        std::vector<Assessment> fingers = job(capture, earlier_fingers, ++images, results);
        rows += write_results(path, std::move(results), outputs);
        for (Assessment& finger : fingers) {
          if (!options.assess.keep_print) finger.print.reset();
          if (!options.assess.keep_ridge_map) finger.ridge_map.reset();
        }
        return fingers;
      });
      // A file that cannot be read says nothing of its fingers, and may be a slip in its name.
      if (images > 0) outputs.remove_stale();
      return [&, path, rows = std::move(rows), assessments = std::move(assessments)] {
        manifest.add(rows);
        sink(path, assessments);
      };
    };
  });
  manifest.commit();
}

}  // namespace ridgeq::batch
