#include "ridgeq/assess.hpp"

#include "assess/pipeline.hpp"

namespace ridgeq {

std::vector<Assessment> assess(const ImageView& image, const Model& model, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(image), &model, options);
}

std::vector<Assessment> assess(const Capture& capture, const Model& model, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(capture), &model, options);
}

std::vector<Assessment> prepare_prints(const ImageView& image, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(image), nullptr, options);
}

std::vector<Assessment> prepare_prints(const Capture& capture, const AssessOptions& options) {
  return pipeline::run(pipeline::Source(capture), nullptr, options);
}

}  // namespace ridgeq
