#include "batch/file_input.hpp"

#include <new>
#include <opencv2/core.hpp>

#include "assess/guards.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq {
namespace batch {
namespace {

Status status_of(const Decoded& decoded) {
  if (decoded.status == DecodeStatus::too_large) return Status::too_large;
  return decoded.message == kNoFingerImage ? Status::no_finger : Status::unreadable;
}

Assessment out_of_memory() {
  return pipeline::failure(Status::too_large,
                           "there is not enough memory for the image; shrink it, or use fewer threads");
}

std::vector<Assessment> assessments_of(const Decoded& decoded, int earlier_fingers, const CaptureJob& job) {
  if (decoded.status != DecodeStatus::ok) return {pipeline::failure(status_of(decoded), decoded.message)};
  try {
    return job(decoded.capture, earlier_fingers);
  } catch (const TooLarge& refusal) {
    return {pipeline::failure(Status::too_large, refusal.what())};
  } catch (const std::bad_alloc&) {
    return {out_of_memory()};
  } catch (const cv::Exception& error) {
    if (error.code != cv::Error::StsNoMem) throw;
    return {out_of_memory()};
  }
}

void hand_over_each(Bytes file, const AssessOptions& options, const CaptureJob& job,
                    const std::function<void(Assessment)>& take) {
  check(options);
  int fingers = 0;
  const DecodeOptions decoding{
      .max_pixels = options.max_pixels, .raw_width = options.raw_width, .raw_height = options.raw_height};
  decode_each(file, decoding, [&](const Decoded& decoded) {
    for (Assessment& assessment : assessments_of(decoded, fingers, job)) {
      if (assessment.finger) {
        assessment.finger = ++fingers;
      } else if (!assessment.position) {
        assessment.position = decoded.capture.position;
      }
      take(std::move(assessment));
    }
  });
}

}  // namespace

std::vector<Assessment> for_each_capture(Bytes file, const AssessOptions& options, const CaptureJob& job) {
  std::vector<Assessment> all;
  hand_over_each(file, options, job, [&](Assessment assessment) { all.push_back(std::move(assessment)); });
  return all;
}

std::vector<Assessment> for_each_capture(const std::string& path, const AssessOptions& options, const CaptureJob& job) {
  std::vector<std::uint8_t> file;
  try {
    file = read_file(path);
  } catch (const TooLarge& error) {
    return {pipeline::failure(Status::too_large, error.what())};
  } catch (const Error& error) {
    return {pipeline::failure(Status::unreadable, error.what())};
  }
  return for_each_capture(Bytes(file), options, job);
}

}  // namespace batch

std::vector<Assessment> assess(Bytes file, const Model& model, const AssessOptions& options) {
  return batch::for_each_capture(file, options,
                                 [&](const Capture& capture, int) { return assess(capture, model, options); });
}

void assess_each(Bytes file, const Model& model, const AssessOptions& options,
                 const std::function<void(Assessment)>& take) {
  const auto job = [&](const Capture& capture, int) { return assess(capture, model, options); };
  batch::hand_over_each(file, options, job, take);
}

std::vector<Assessment> prepare_prints(Bytes file, const AssessOptions& options) {
  return batch::for_each_capture(file, options,
                                 [&](const Capture& capture, int) { return prepare_prints(capture, options); });
}

}  // namespace ridgeq
