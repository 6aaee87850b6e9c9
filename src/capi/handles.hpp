#pragma once

#include <string>
#include <vector>

#include "ridgeq/assess.hpp"
#include "ridgeq/model.hpp"
#include "ridgeq/ridgeq.h"

struct ridgeq_model {
  explicit ridgeq_model(const ridgeq::Model& model) : model(model), measure_names(ridgeq::measure_names(model)) {}

  ridgeq::Model model;
  std::vector<std::string> measure_names;
};

struct ridgeq_result {
  ridgeq::Assessment assessment;
  std::string model_version;
  std::size_t frame = 0;
  std::vector<std::vector<float>> layers{};  ///< Of its ridge map.
};

struct ridgeq_results {
  std::vector<ridgeq_result> all;
};

namespace ridgeq::capi {

/// The exception being handled, as a value.
ridgeq_error* current_error() noexcept;

template <typename T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string(name) + " must not be NULL");
  return *pointer;
}

/// Puts what `value()` gives into a new handle.
template <typename Handle, typename Value>
ridgeq_error* make(Handle** handle, const Value& value) noexcept try {
  required(handle, "the place for the new handle") = nullptr;
  *handle = new Handle(value());
  return nullptr;
} catch (...) {
  return current_error();
}

// These throw Error for values that make no sense.
AssessOptions options_of(const ridgeq_options* options);
ImageView view_of(const ridgeq_frame* frame);
Bytes bytes_of(const std::uint8_t* file, std::size_t size);

ridgeq_results results_of(std::vector<Assessment> assessments, const Model& model);
ridgeq_result result_of(Assessment assessment, const Model& model, std::size_t frame = 0);

}  // namespace ridgeq::capi
