#pragma once

#include <cstdio>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>

#include "ridgeq/image.hpp"

namespace ridgeq::batch {

/// Reads YUV4MPEG2 video of eight bits a sample, a frame at a time. Throws Error for a damaged or cut-off stream.
class Y4mReader {
 public:
  /// Whether a file is video. Standard input and pipes, which can be read only once, are taken to be.
  static bool is_video(const std::string& path);

  /// "-" is standard input.
  explicit Y4mReader(const std::string& path);

  [[nodiscard]] bool has_video_range() const { return video_range_; }

  /// Grey or I420; nothing at the end.
  std::optional<Image> next();

 private:
  std::optional<std::string> read_line();
  void read_plane(const cv::Mat& plane, cv::Size stored);

  std::shared_ptr<std::FILE> stream_;
  cv::Size size_;
  cv::Size chroma_;  // As stored; empty for grey.
  bool video_range_ = false;
};

}  // namespace ridgeq::batch
