#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "ridgeq/batch.hpp"
#include "ridgeq/export.h"
#include "ridgeq/model.hpp"

namespace ridgeq {

struct BestFrame {
  std::size_t frame = 0;  ///< Counted from 1.
  std::string name;       ///< As given with the frame.
  Assessment assessment;  ///< With its print.
};

/// Keeps the best frame for each finger of one hand in a stream. It holds prints, never frames. For one thread at a
/// time.
class RIDGEQ_API BestFrames {
 public:
  explicit BestFrames(Model model, const AssessOptions& options = {});

  /// Assesses a frame, and returns its assessments for showing live.
  std::vector<Assessment> add(const ImageView& frame, const std::string& name = {});

  /// Takes a frame that was assessed elsewhere, such as on another thread.
  void add(const std::vector<Assessment>& fingers, const std::string& name = {});

  /// One for each finger, in order across the hand. Empty until a frame has had a finger.
  [[nodiscard]] const std::vector<BestFrame>& best() const { return views_.at(finger_count_).best; }

 private:
  /// The frames that show one number of fingers.
  struct FramesAlike {
    std::size_t frames = 0;
    std::vector<BestFrame> best;
    std::vector<std::vector<Point>> outlines;  ///< Where each finger was last seen.
  };

  void offer(FramesAlike& view, std::size_t index, const Assessment& finger, const std::string& name) const;

  Model model_;
  AssessOptions options_;
  std::size_t frames_ = 0;
  std::size_t finger_count_ = 0;
  std::map<std::size_t, FramesAlike> views_;
};

struct StreamOptions {
  BatchOptions batch;  ///< Images are a frame each. Y4M video, told by content, gives frames named PATH#1, PATH#2, ...
  Orientation orientation = Orientation::upright;  ///< Of video; images have their own.

  std::filesystem::path prints_folder;  ///< If given, finger N's best print is written there as best-N.png.
};

/// The best frames of files, or one entry with Status::no_finger. `unread` hears of the frames that cannot be read.
/// They have their prints if those are written, or if AssessOptions::keep_print is set.
RIDGEQ_API std::vector<BestFrame> best_of_stream(const StreamOptions& options, const Model& model,
                                                 const BatchSink& unread);

}  // namespace ridgeq
