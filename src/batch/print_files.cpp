#include <fmt/core.h>

#include "batch/batch.hpp"
#include "image/opencv.hpp"
#include "ridgeq/explain.hpp"

namespace ridgeq {
namespace {

constexpr double kWsqBitsPerPixel = 2.25;  // The higher of the two certified rates: prepared prints are small anyway.

cv::Mat padded_for_wsq(const ImageView& print) {
  constexpr int kShortestSide = 65;
  cv::Mat padded;
  cv::copyMakeBorder(as_mat(print), padded, 0, std::max(0, kShortestSide - print.height), 0,
                     std::max(0, kShortestSide - print.width), cv::BORDER_CONSTANT, 255);
  return padded;
}

void write_print(const std::string& name, const Assessment& finger, const ImageView& input, const PrintFiles& files) {
  if (files.wsq) {
    write_file(name + ".wsq",
               encode_wsq(image_view(padded_for_wsq(finger.print->view())), kPrintPpi, kWsqBitsPerPixel));
  } else {
    write_file(name + ".png", encode_png(finger.print->view(), kPrintPpi));
  }
  if (files.masks) write_file(name + "-mask.png", encode_png(finger_mask(input, finger).view()));
}

}  // namespace

void write_prints(const BatchOptions& options, const PrintFiles& files, const BatchSink& sink) {
  const auto job_for = [&](const std::string& stem) {
    return [&, stem](const Capture& capture, int earlier_fingers) {
      std::vector<Assessment> fingers = prepare_prints(capture, options.assess);
      for (const Assessment& finger : fingers) {
        if (!finger.finger) continue;
        write_print(fmt::format("{}-{}", stem, earlier_fingers + *finger.finger), finger, capture.view(), files);
      }
      return fingers;
    };
  };
  batch::run_writing_batch(options, files.folder, {}, job_for, sink);
}

}  // namespace ridgeq
