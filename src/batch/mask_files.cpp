#include <fmt/core.h>

#include "assess/guards.hpp"
#include "batch/batch.hpp"
#include "io/text.hpp"
#include "ridgeq/segment.hpp"

namespace ridgeq {
namespace {

/// An input named as one of our further outputs would be must not land on that output.
std::string apart_from_suffixes(const std::string& stem) {
  const std::string last = io::lower_case(std::filesystem::path(stem).extension().string());
  return last.starts_with(".regions") || last.starts_with(".image") ? stem + "~1" : stem;
}

}  // namespace

void write_masks(const BatchOptions& files, const SegmentOptions& options, const std::filesystem::path& folder,
                 const BatchSink& sink) {
  const auto job_for = [&](const std::string& stem) {
    return [&, stem, image = 0](const Capture& capture, int) mutable {
      const std::string name = ++image == 1 ? stem : fmt::format("{}.image{}", stem, image);
      const Foreground found = find_foreground(capture, files.assess, options);
      write_file(name + ".png", encode_png(found.mask.view()));
      if (options.picture) write_file(name + ".regions.png", encode_png(found.picture.view()));
      std::vector<Assessment> remarks;
      if (!found.any)
        remarks.push_back(pipeline::failure(Status::no_finger, "no ridges can be recovered; the mask is black"));
      return remarks;
    };
  };
  batch::run_writing_batch(files, folder, {'.', apart_from_suffixes}, job_for, sink);
}

}  // namespace ridgeq
