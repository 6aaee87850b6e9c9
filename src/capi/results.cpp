#include "capi/handles.hpp"
#include "ridgeq/ridge_map.hpp"

using namespace ridgeq;

static_assert(RIDGEQ_STATUS_TOO_LARGE == static_cast<int>(Status::too_large));
static_assert(RIDGEQ_LAYER_CONFIDENCE == static_cast<int>(RidgeLayer::confidence));
static_assert(sizeof(Point) == 2 * sizeof(float));

ridgeq_result capi::result_of(Assessment assessment, const Model& model, std::size_t frame) {
  std::string version = model.for_input(assessment.input.value_or(Input::photo)).version();
  std::vector<std::vector<float>> layers;
  for (int layer = 0; assessment.ridge_map && layer <= RIDGEQ_LAYER_CONFIDENCE; ++layer)
    layers.push_back(layer_of(*assessment.ridge_map, static_cast<RidgeLayer>(layer)));
  return {std::move(assessment), std::move(version), frame, std::move(layers)};
}

ridgeq_results capi::results_of(std::vector<Assessment> assessments, const Model& model) {
  ridgeq_results results;
  for (Assessment& assessment : assessments) results.all.push_back(result_of(std::move(assessment), model));
  return results;
}

size_t ridgeq_results_count(const ridgeq_results* results) { return results->all.size(); }

const ridgeq_result* ridgeq_results_at(const ridgeq_results* results, size_t index) {
  return index < results->all.size() ? &results->all[index] : nullptr;
}

void ridgeq_results_free(ridgeq_results* results) { delete results; }

int ridgeq_result_status(const ridgeq_result* result) { return static_cast<int>(result->assessment.status); }
const char* ridgeq_result_message(const ridgeq_result* result) { return result->assessment.message.c_str(); }
int ridgeq_result_score(const ridgeq_result* result) { return result->assessment.score.value_or(-1); }
int ridgeq_result_finger(const ridgeq_result* result) { return result->assessment.finger.value_or(0); }
int ridgeq_result_position(const ridgeq_result* result) { return result->assessment.position.value_or(0); }
double ridgeq_result_ppi(const ridgeq_result* result) { return result->assessment.ppi.value_or(0); }
size_t ridgeq_result_frame(const ridgeq_result* result) { return result->frame; }

const char* ridgeq_result_model_version(const ridgeq_result* result) { return result->model_version.c_str(); }

int ridgeq_result_verdict(const ridgeq_result* result) {
  if (!result->assessment.verdict) return RIDGEQ_VERDICT_NONE;
  return result->assessment.verdict == Verdict::accept ? RIDGEQ_VERDICT_ACCEPT : RIDGEQ_VERDICT_RETAKE;
}

int ridgeq_result_input(const ridgeq_result* result) {
  if (!result->assessment.input) return RIDGEQ_INPUT_UNKNOWN;
  return result->assessment.input == Input::photo ? RIDGEQ_INPUT_PHOTO : RIDGEQ_INPUT_PRINT;
}

// Codes and advice are string literals, so they end in a NUL.
const char* ridgeq_result_feedback(const ridgeq_result* result, size_t index) {
  return index < result->assessment.feedback.size() ? code(result->assessment.feedback[index]).data() : nullptr;
}

const char* ridgeq_result_advice(const ridgeq_result* result, size_t index) {
  return index < result->assessment.feedback.size() ? advice(result->assessment.feedback[index]).data() : nullptr;
}

const float* ridgeq_result_outline(const ridgeq_result* result, size_t* points) {
  *points = result->assessment.outline.size();
  return reinterpret_cast<const float*>(result->assessment.outline.data());
}

const double* ridgeq_result_measures(const ridgeq_result* result, size_t* count) {
  *count = result->assessment.measures.size();
  return result->assessment.measures.data();
}

ridgeq_grid ridgeq_result_grid(const ridgeq_result* result) {
  const RidgeGrid grid = result->assessment.ridge_map ? grid_of(*result->assessment.ridge_map) : RidgeGrid();
  return {grid.columns, grid.rows, grid.left, grid.top, grid.cell};
}

const float* ridgeq_result_layer(const ridgeq_result* result, int layer) {
  const bool exists = layer >= 0 && layer < std::ssize(result->layers) && !result->layers[layer].empty();
  return exists ? result->layers[layer].data() : nullptr;
}

ridgeq_frame ridgeq_result_print(const ridgeq_result* result) {
  const Image* print = result->assessment.print.get();
  if (print == nullptr) return {};
  return {RIDGEQ_GREY, print->width(), print->height(), 0, 0, {print->row(0)}, {print->stride()}};
}
