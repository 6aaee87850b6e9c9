#include "lab/train/user_files.hpp"

#include <fmt/core.h>

#include <mutex>

#include "assess/pipeline.hpp"
#include "batch/file_input.hpp"
#include "io/text.hpp"

#include "io/files.hpp"

namespace ridgeq::train {

void refuse_as_output(const Options& options, const std::string& input) {
  refuse_to_overwrite(options.out, input);
  refuse_to_overwrite(options.importance, input);
}

void visit_fingers(const std::vector<std::string>& paths, const Options& options, Summary& summary,
                   const FingerVisitor& visit, Preparation preparation) {
  AssessOptions assess;
  assess.preparation = preparation;
  assess.input = options.input;
  std::vector<std::size_t> found(paths.size());
  std::vector<std::vector<Assessment>> failures(paths.size());
  std::mutex noting;
  const auto measure_file = [&](std::size_t i) {
    failures[i] = batch::for_each_capture(paths[i], assess, [&](const Capture& capture, int) {
      const auto [input, fingers, too_large] = pipeline::find_fingers(pipeline::Source(capture), assess);
      if (!too_large.empty()) throw TooLarge(too_large);
      for (const pipeline::FoundFinger& finger : fingers) {
        visit(i, finger.print(), finger.sample().photo());
        ++found[i];
        const std::lock_guard lock(noting);
        summary.inputs.insert(input);
      }
      return std::vector<Assessment>();
    });
  };
  io::parallel_for(options.threads, paths.size(), measure_file, options.progress, "files");

  for (std::size_t i = 0; i < paths.size(); ++i) {
    const auto leave_out = [&](std::string_view why) {
      summary.notes.push_back(printable(fmt::format("{}: left out: {}", paths[i], why)));
    };
    for (const Assessment& failure : failures[i]) leave_out(failure.message);
    summary.unread += failures[i].size();
    if (found[i] == 0 && failures[i].empty()) leave_out("no finger was found");
  }
}

std::vector<ValuesOfFingers> measure_files(const std::vector<std::string>& paths, const Options& options,
                                           const measures::Selection& selection, Summary& summary,
                                           Preparation preparation) {
  std::vector<ValuesOfFingers> measured(paths.size());
  visit_fingers(
      paths, options, summary,
      [&](std::size_t file, GreyView print, const measures::PhotoParts& photo) {
        measured[file].push_back(measure(selection, print, photo));
      },
      preparation);
  return measured;
}

}  // namespace ridgeq::train
