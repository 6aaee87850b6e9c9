#include "batch/print_files.hpp"

#include <fmt/core.h>

#include "opencv/convert.hpp"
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

std::optional<std::pair<std::string_view, int>> split_name(std::string_view name) {
  if (!io::take_off(name, "-mask.png") && !io::take_off(name, ".png") && !io::take_off(name, ".wsq"))
    return std::nullopt;
  const std::optional<int> finger = io::take_number_off(name, "-");
  return finger ? std::optional(std::pair(name, *finger)) : std::nullopt;
}

std::string subject_of(const Assessment& finger) { return batch::subject_of(finger.finger.value_or(0), *finger.print); }

}  // namespace

io::Naming batch::print_naming(std::string_view command, bool wsq) {
  return {command, split_name, wsq ? "-1.wsq" : "-1.png"};
}

std::vector<std::uint8_t> batch::print_file(const Assessment& finger, std::string_view command, bool wsq) {
  const ImageView print = finger.print->view();
  return io::marked(
      wsq ? encode_wsq(image_view(padded_for_wsq(print)), kPrintPpi, kWsqBitsPerPixel) : encode_png(print, kPrintPpi),
      {std::string(command), ridgeq::subject_of(finger), /*is_capture=*/true});
}

batch::Product batch::print_result(const Assessment& finger, std::string_view command, bool wsq) {
  Product result{ridgeq::subject_of(finger), finger.finger, finger.position};
  result.files.push_back(
      {fmt::format("-{}.{}", *finger.finger, wsq ? "wsq" : "png"), print_file(finger, command, wsq)});
  return result;
}

void write_prints(const BatchOptions& options, const PrintFiles& files, const BatchSink& sink) {
  const auto job = [&](const Capture& capture, int earlier_fingers, int, std::vector<batch::Product>& results) {
    std::vector<Assessment> fingers = prepare_prints(capture, options.assess);
    for (Assessment& finger : fingers) {
      if (!finger.finger) continue;
      *finger.finger += earlier_fingers;
      batch::Product& result = results.emplace_back(batch::print_result(finger, batch::kPrepare, files.wsq));
      if (!files.masks) continue;
      const std::vector<std::uint8_t> mask = encode_png(finger_mask(capture.view(), finger).view());
      result.files.push_back({fmt::format("-{}-mask.png", *finger.finger),
                              io::marked(mask, {std::string(batch::kPrepare), result.subject})});
    }
    return fingers;
  };
  batch::run_folder_job(options, files.folder, batch::print_naming(batch::kPrepare, files.wsq), job, sink);
}

}  // namespace ridgeq
