#pragma once

#include <filesystem>
#include <optional>

#include "ridgeq/batch.hpp"
#include "ridgeq/export.h"
#include "ridgeq/segmenter.hpp"

namespace ridgeq {

struct SegmentOptions {
  SegmentMethod method = SegmentMethod::context;
  std::optional<Segmenter> segmenter;  ///< Empty: the built-in one.
  bool picture = false;                ///< Also draw the regions and the ridges' orientation.
};

/// Both images have the upright input's size.
struct Foreground {
  Image mask;     ///< Grey: 255 where a finger's ridges can be recovered, and 0 elsewhere.
  Image picture;  ///< RGB, if asked for. Background is blue, residue red, and what cannot be recovered yellow.
  bool any = false;
};

/// Of a scanner's print or slap at any resolution, or of a photo's fingertips. A grey image counts as a print
/// unless `input` says otherwise. Throws TooLarge past the limits.
RIDGEQ_API Foreground find_foreground(const ImageView& image, const AssessOptions& input = {},
                                      const SegmentOptions& options = {});
RIDGEQ_API Foreground find_foreground(const Capture& capture, const AssessOptions& input = {},
                                      const SegmentOptions& options = {});

/// Writes each mask to `folder` as STEM.png, and any picture as STEM.regions.png. A file's second image has the stem
/// STEM.image2, and so on. `sink` hears only of what could not be read or has no foreground.
RIDGEQ_API void write_masks(const BatchOptions& batch, const SegmentOptions& options,
                            const std::filesystem::path& folder, const BatchSink& sink);

}  // namespace ridgeq
