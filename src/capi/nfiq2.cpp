#include "ridgeq/nfiq2.hpp"

#include "capi/handles.hpp"

using namespace ridgeq;
using namespace ridgeq::capi;

struct ridgeq_nfiq2 {
  nfiq2::Result result;
};

ridgeq_error* ridgeq_nfiq2_new(const ridgeq_model* model, const ridgeq_frame* print, ridgeq_nfiq2** nfiq2) {
  return make(nfiq2,
              [&] { return ridgeq_nfiq2{nfiq2::Scorer(required(model, "the model").model).score(view_of(print))}; });
}

int ridgeq_nfiq2_score(const ridgeq_nfiq2* nfiq2) { return nfiq2->result.score.value_or(-1); }
const char* ridgeq_nfiq2_message(const ridgeq_nfiq2* nfiq2) { return nfiq2->result.error.c_str(); }
void ridgeq_nfiq2_free(ridgeq_nfiq2* nfiq2) { delete nfiq2; }

const double* ridgeq_nfiq2_measures(const ridgeq_nfiq2* nfiq2, size_t* count) {
  *count = nfiq2->result.score ? nfiq2::kMeasures : 0;
  return nfiq2->result.measures.data();
}

const double* ridgeq_nfiq2_feedback(const ridgeq_nfiq2* nfiq2, size_t* count) {
  *count = nfiq2->result.score ? nfiq2::kFeedbackValues : 0;
  return nfiq2->result.feedback.data();
}

// The names are string literals, so they end in a NUL.
const char* ridgeq_nfiq2_measure_name(size_t index) {
  return index < nfiq2::kMeasures ? nfiq2::measure_name(index).data() : nullptr;
}
const char* ridgeq_nfiq2_feedback_name(size_t index) {
  return index < nfiq2::kFeedbackValues ? nfiq2::feedback_name(index).data() : nullptr;
}
