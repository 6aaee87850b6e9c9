#include <fmt/core.h>

#include "batch/batch.hpp"
#include "ridgeq/explain.hpp"

namespace ridgeq {

void explain_files(const BatchOptions& options, const Model& model, const std::filesystem::path& folder,
                   const BatchSink& sink) {
  AssessOptions with_prints = options.assess;
  with_prints.keep_print = true;
  const auto job_for = [&](const std::string& stem) {
    return [&, stem, image = 0](const Capture& capture, int earlier_fingers) mutable {
      std::vector<Assessment> fingers = assess(capture, model, with_prints);
      const std::string suffix = ++image == 1 ? "" : std::to_string(image);
      write_file(fmt::format("{}-explained{}.png", stem, suffix),
                 encode_png(explain(capture.view(), fingers, earlier_fingers).view()));
      return fingers;
    };
  };
  batch::run_writing_batch(options, folder, {}, job_for, sink);
}

}  // namespace ridgeq
