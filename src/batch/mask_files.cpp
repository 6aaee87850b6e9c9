#include <fmt/core.h>

#include "assess/guards.hpp"
#include "batch/folder_job.hpp"
#include "ridgeq/segment.hpp"

namespace ridgeq {
namespace {

constexpr char kCommand[] = "segment";

std::optional<std::pair<std::string_view, int>> split_name(std::string_view name) {
  if (!io::take_off(name, ".png")) return std::nullopt;
  io::take_off(name, ".regions");
  const int image = io::take_number_off(name, ".image").value_or(1);
  return std::pair(name, image);
}

}  // namespace

void write_masks(const BatchOptions& files, const SegmentOptions& options, const std::filesystem::path& folder,
                 const BatchSink& sink) {
  const auto job = [&](const Capture& capture, int, int image, std::vector<batch::Product>& results) {
    const Foreground found = find_foreground(capture, files.assess, options);
    const io::Mark mark{kCommand, batch::subject_of(image, found.mask)};
    const std::string ending = image == 1 ? "" : fmt::format(".image{}", image);
    results.push_back({mark.subject, {}, files.assess.position ? files.assess.position : capture.position});
    results.back().files.push_back({ending + ".png", io::marked(encode_png(found.mask.view()), mark)});
    if (options.picture)
      results.back().files.push_back({ending + ".regions.png", io::marked(encode_png(found.picture.view()), mark)});
    std::vector<Assessment> remarks;
    if (!found.any)
      remarks.push_back(pipeline::failure(Status::no_finger, "no ridges can be recovered; the mask is black"));
    return remarks;
  };
  batch::run_folder_job(files, folder, {kCommand, split_name, ".png"}, job, sink);
}

}  // namespace ridgeq
