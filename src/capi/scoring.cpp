#include "capi/handles.hpp"
#include "ridgeq/best.hpp"

using namespace ridgeq;
using namespace ridgeq::capi;

struct ridgeq_best {
  BestFrames frames;
};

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

void ridgeq_model_free(ridgeq_model* model) { delete model; }

ridgeq_error* ridgeq_assess_frame(const ridgeq_model* model, const ridgeq_frame* frame, const ridgeq_options* options,
                                  ridgeq_results** results) {
  return make(results, [&] {
    return results_of(assess(view_of(frame), required(model, "the model").model, options_of(options)));
  });
}

ridgeq_error* ridgeq_best_new(const ridgeq_model* model, const ridgeq_options* options, ridgeq_best** best) {
  return make(best, [&] { return ridgeq_best{BestFrames(required(model, "the model").model, options_of(options))}; });
}

ridgeq_error* ridgeq_best_add(ridgeq_best* best, const ridgeq_frame* frame, ridgeq_results** results) {
  ridgeq_results* unwanted = nullptr;
  ridgeq_error* error = make(results ? results : &unwanted,
                             [&] { return results_of(required(best, "the stream").frames.add(view_of(frame))); });
  delete unwanted;
  return error;
}

ridgeq_error* ridgeq_best_results(const ridgeq_best* best, ridgeq_results** results) {
  return make(results, [&] {
    ridgeq_results kept;
    for (const BestFrame& finger : required(best, "the stream").frames.best()) {
      kept.all.push_back({finger.assessment, finger.frame});
    }
    return kept;
  });
}

void ridgeq_best_free(ridgeq_best* best) { delete best; }
