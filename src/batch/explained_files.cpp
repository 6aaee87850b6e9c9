#include <fmt/core.h>

#include "batch/folder_job.hpp"
#include "ridgeq/explain.hpp"

namespace ridgeq {
namespace {

constexpr char kCommand[] = "score";

std::optional<std::pair<std::string_view, int>> split_name(std::string_view name) {
  if (!io::take_off(name, ".png")) return std::nullopt;
  const std::optional<int> image = io::take_off(name, "-explained") ? 1 : io::take_number_off(name, "-explained");
  return image ? std::optional(std::pair(name, *image)) : std::nullopt;
}

}  // namespace

void explain_files(const BatchOptions& options, const Model& model, const std::filesystem::path& folder,
                   const BatchSink& sink) {
  AssessOptions with_prints = options.assess;
  with_prints.keep_print = with_prints.keep_ridge_map = true;
  const auto job = [&](const Capture& capture, int earlier_fingers, int image, std::vector<batch::Product>& results) {
    std::vector<Assessment> fingers = assess(capture, model, with_prints);
    const Image picture = explain(capture.view(), fingers, earlier_fingers);
    const io::Mark mark{kCommand, std::to_string(image)};
    results.push_back({mark.subject, {}, capture.position});
    results.back().files.push_back({fmt::format("-explained{}.png", image == 1 ? "" : mark.subject),
                                    io::marked(encode_png(picture.view()), mark)});
    return fingers;
  };
  batch::run_folder_job(options, folder, {kCommand, split_name, "-explained.png"}, job, sink);
}

}  // namespace ridgeq
