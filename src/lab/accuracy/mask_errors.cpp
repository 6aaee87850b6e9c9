#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "io/listing.hpp"
#include "io/text.hpp"
#include "lab/accuracy/errors.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::evaluate {
namespace {

using Paths = std::map<std::string, std::string>;

Paths images_in(const std::filesystem::path& folder, Accuracy& accuracy) {
  if (!is_directory(folder)) throw Error(fmt::format("{} is no folder; give one of masks", printable(folder.string())));
  Inputs inputs;
  inputs.paths = {folder};
  Paths paths;
  for (const std::string& path : all_files(inputs)) {
    if (!path.ends_with(".regions.png")) joining_name(path, paths);
    accuracy.inputs.push_back(path);
  }
  return paths;
}

/// A mask of 0 and 1 reads as one of 0 and 255 does.
cv::Mat1b read_mask(const std::string& path, std::optional<cv::Size> size = {}) {
  const std::vector<std::uint8_t> bytes = read_file(path);
  const std::vector<Decoded> decoded = decode(bytes);
  if (decoded[0].status != DecodeStatus::ok) throw Error(fmt::format("{}: {}", printable(path), decoded[0].message));
  const cv::Mat1b grey = upright_mat(decoded[0].capture.view());
  if (size && grey.size() != *size) {
    throw Error(fmt::format("{} is {} by {}, and its truth {} by {}; give masks at the input's size", printable(path),
                            grey.cols, grey.rows, size->width, size->height));
  }
  return grey > (cv::norm(grey, cv::NORM_INF) > 1 ? 127 : 0);
}

}  // namespace

void judge_masks(const std::filesystem::path& true_masks, const std::filesystem::path& residue,
                 const TruthOptions& options, Accuracy& accuracy) {
  const Paths fingers = images_in(true_masks, accuracy);
  const Paths residues = exists(residue) ? images_in(residue, accuracy) : Paths();
  for (const std::string& folder : options.masks) {
    const Paths masks = images_in(folder, accuracy);
    MaskErrors errors{folder};
    for (const auto& [name, path] : masks) {
      if (!fingers.contains(name)) continue;
      const cv::Mat1b finger = read_mask(fingers.at(name));
      const cv::Mat1b kept = read_mask(path, finger.size());
      ++errors.images;
      errors.pixels += finger.total();
      errors.finger += cv::countNonZero(finger);
      errors.finger_kept += cv::countNonZero(kept & finger);
      errors.other_kept += cv::countNonZero(kept > finger);
      if (!residues.contains(name)) continue;
      const cv::Mat1b left = read_mask(residues.at(name), finger.size());
      errors.residue += cv::countNonZero(left);
      errors.residue_kept += cv::countNonZero(kept & left);
    }
    const std::string shown = printable(folder);
    if (errors.images == 0) {
      throw Error(fmt::format("no mask in {} is named as one in {}; give the truth of the same files", shown,
                              printable(true_masks.string())));
    }
    if (const std::size_t unpaired = masks.size() + fingers.size() - 2 * errors.images; unpaired > 0) {
      accuracy.notes.push_back(
          fmt::format("{} of the masks are only in {} or only in the truth, and are left out", unpaired, shown));
    }
    accuracy.masks.push_back(errors);
  }
}

}  // namespace ridgeq::evaluate
