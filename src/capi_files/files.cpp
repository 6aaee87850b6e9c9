// Apart from the rest, because it needs the codecs.

#include "capi/handles.hpp"

ridgeq_error* ridgeq_assess_file(const ridgeq_model* model, const uint8_t* file, size_t size,
                                 const ridgeq_options* options, ridgeq_results** results) {
  using namespace ridgeq::capi;
  return make(results, [&] {
    const ridgeq::Model& scorer = required(model, "the model").model;
    return results_of(assess(bytes_of(file, size), scorer, options_of(options)), scorer);
  });
}
