#include "assess/batch.hpp"

#include <fmt/core.h>

#include <mutex>

#include "assess/guards.hpp"
#include "image/opencv.hpp"
#include "ridgeq/explain.hpp"

namespace ridgeq {
namespace pipeline {
namespace {

constexpr double kWsqBitsPerPixel = 2.25;  // The higher of the two certified rates: prepared prints are small anyway.

io::Task capture_task(const std::string& path, const AssessOptions& options, CaptureJob job, const BatchSink& sink) {
  return [path, &options, job = std::move(job), &sink]() -> io::Finish {
    return [path, &sink, assessments = for_each_capture(path, options, job)] { sink(path, assessments); };
  };
}

void run_capture_batch(const BatchOptions& options, const CaptureJob& job, const BatchSink& sink) {
  run_batch(options, [&](const std::string& path) { return capture_task(path, options.assess, job, sink); });
}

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

void run_batch(const BatchOptions& options, const FileTask& task_for) {
  check(options.assess);
  const std::size_t total = options.progress ? count_files(options.inputs) : 0;
  const PathSource next_path = list_files(options.inputs);
  std::mutex reporting;
  std::size_t done = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    const std::optional<std::string> path = next_path();
    if (!path) return {};
    // Reported from the work, in which the calling thread takes part: another may do all of the ordered finishing,
    // and a caller such as Python can notice an interrupt only on its own thread.
    return [&, task = task_for(*path)] {
      io::Finish finish = task();
      const std::lock_guard lock(reporting);
      if (options.progress) options.progress("files", ++done, total);
      return finish;
    };
  });
}

void run_writing_batch(const BatchOptions& options, const std::filesystem::path& folder,
                       io::OutputFolder::Naming naming, const WritingJob& job_for, const BatchSink& sink) {
  // Listed before anything is written, so that no output is taken for an input.
  BatchOptions listed = options;
  listed.inputs = {};
  listed.inputs.paths = all_files(options.inputs);
  io::OutputFolder output(folder, listed.inputs.paths, naming);
  run_batch(listed, [&](const std::string& path) {
    return capture_task(path, options.assess, job_for(output.claim(path)), sink);
  });
}

}  // namespace pipeline

void assess_files(const BatchOptions& options, const Model& model, const BatchSink& sink) {
  pipeline::run_capture_batch(
      options, [&](const Capture& capture, int) { return assess(capture, model, options.assess); }, sink);
}

void prepare_files(const BatchOptions& options, const BatchSink& sink) {
  pipeline::run_capture_batch(
      options, [&](const Capture& capture, int) { return prepare_prints(capture, options.assess); }, sink);
}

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
  pipeline::run_writing_batch(options, folder, {}, job_for, sink);
}

void write_prints(const BatchOptions& options, const PrintFiles& files, const BatchSink& sink) {
  const auto job_for = [&](const std::string& stem) {
    return [&, stem](const Capture& capture, int earlier_fingers) {
      std::vector<Assessment> fingers = prepare_prints(capture, options.assess);
      for (const Assessment& finger : fingers) {
        if (!finger.finger) continue;
        pipeline::write_print(fmt::format("{}-{}", stem, earlier_fingers + *finger.finger), finger, capture.view(),
                              files);
      }
      return fingers;
    };
  };
  pipeline::run_writing_batch(options, files.folder, {}, job_for, sink);
}

}  // namespace ridgeq
