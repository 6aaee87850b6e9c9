#include "capi/handles.hpp"
#include "ridgeq/best.hpp"

using namespace ridgeq;
using namespace ridgeq::capi;

struct ridgeq_best {
  Model model;
  BestFrames frames;
};

namespace {

Input input_of(int input) { return input == RIDGEQ_INPUT_PRINT ? Input::print : Input::photo; }

}  // namespace

const char* ridgeq_version(void) { return RIDGEQ_VERSION; }

ridgeq_error* ridgeq_model_open(const char* name_or_path, const char* edition, ridgeq_model** model) {
  return make(model, [&] { return Model::open(name_or_path ? name_or_path : "default", edition ? edition : ""); });
}

ridgeq_error* ridgeq_model_from_memory(const uint8_t* file, size_t size, ridgeq_model** model) {
  return make(model, [&] { return Model::from_memory(bytes_of(file, size)); });
}

const char* ridgeq_model_name(const ridgeq_model* model) { return model->model.name().c_str(); }

const char* ridgeq_model_measure_name(const ridgeq_model* model, size_t index) {
  return index < model->measure_names.size() ? model->measure_names[index].c_str() : nullptr;
}

const char* ridgeq_model_version(const ridgeq_model* model, int input) {
  return model->model.for_input(input_of(input)).version().c_str();  // The handle keeps both models alive.
}

int ridgeq_model_threshold(const ridgeq_model* model, int input) {
  return model->model.threshold(input_of(input)).value_or(-1);
}

void ridgeq_model_free(ridgeq_model* model) { delete model; }

ridgeq_error* ridgeq_assess_frame(const ridgeq_model* model, const ridgeq_frame* frame, const ridgeq_options* options,
                                  ridgeq_results** results) {
  return make(results, [&] {
    const Model& scorer = required(model, "the model").model;
    return results_of(assess(view_of(frame), scorer, options_of(options)), scorer);
  });
}

ridgeq_error* ridgeq_best_new(const ridgeq_model* model, const ridgeq_options* options, ridgeq_best** best) {
  return make(best, [&] {
    const Model& scorer = required(model, "the model").model;
    return ridgeq_best{scorer, BestFrames(scorer, options_of(options))};
  });
}

ridgeq_error* ridgeq_best_add(ridgeq_best* best, const ridgeq_frame* frame, ridgeq_results** results) {
  ridgeq_results* unwanted = nullptr;
  ridgeq_error* error = make(results ? results : &unwanted, [&] {
    ridgeq_best& stream = required(best, "the stream");
    return results_of(stream.frames.add(view_of(frame)), stream.model);
  });
  delete unwanted;
  return error;
}

ridgeq_error* ridgeq_best_results(const ridgeq_best* best, ridgeq_results** results) {
  return make(results, [&] {
    ridgeq_results kept;
    for (const BestFrame& finger : required(best, "the stream").frames.best()) {
      kept.all.push_back(result_of(finger.assessment, best->model, finger.frame));
    }
    return kept;
  });
}

void ridgeq_best_free(ridgeq_best* best) { delete best; }
