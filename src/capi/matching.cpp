// Minutiae and the matcher.

#include "capi/handles.hpp"
#include "ridgeq/match.hpp"
#include "ridgeq/minutiae.hpp"

using namespace ridgeq;
using namespace ridgeq::capi;

struct ridgeq_minutiae {
  std::vector<ridgeq_minutia> all;
};

struct ridgeq_template {
  match::Template features;
};

ridgeq_error* ridgeq_minutiae_find(const ridgeq_frame* frame, const ridgeq_options* options, int which,
                                   ridgeq_minutiae** minutiae) {
  return make(minutiae, [&] {
    if (which < 0 || which > RIDGEQ_MINUTIAE_CROPPED) throw Error("ask for one of RIDGEQ_MINUTIAE_...");
    const MinutiaeOptions wanted{which == RIDGEQ_MINUTIAE_CROPPED, which == RIDGEQ_MINUTIAE_SEGMENTED};
    ridgeq_minutiae found;
    for (const auto& [x, y, angle, quality, type, finger, position] :
         find_minutiae(view_of(frame), options_of(options), wanted))
      found.all.push_back({x, y, angle, quality, type, finger, position.value_or(0)});
    return found;
  });
}

const ridgeq_minutia* ridgeq_minutiae_list(const ridgeq_minutiae* minutiae, size_t* count) {
  *count = minutiae->all.size();
  return minutiae->all.data();
}

void ridgeq_minutiae_free(ridgeq_minutiae* minutiae) { delete minutiae; }

ridgeq_error* ridgeq_template_of_result(const ridgeq_result* result, ridgeq_template** made) {
  return make(made, [&] {
    const RidgeMap* map = required(result, "the result").assessment.ridge_map.get();
    if (map == nullptr)
      throw Error("the result has no ridge map; it needs a finger, and ridgeq_options_keep_ridge_map");
    return ridgeq_template{match::Template(*map)};
  });
}

ridgeq_error* ridgeq_template_of_print(const ridgeq_frame* print, const ridgeq_frame* mask, ridgeq_template** made) {
  return make(made, [&] {
    return ridgeq_template{match::Template(view_of(print), mask != nullptr ? view_of(mask) : ImageView())};
  });
}

ridgeq_error* ridgeq_template_compare(const ridgeq_template* a, const ridgeq_template* b, double* score) try {
  required(score, "the place for the score") =
      compare(required(a, "a template").features, required(b, "a template").features);
  return nullptr;
} catch (...) {
  return current_error();
}

void ridgeq_template_free(ridgeq_template* made) { delete made; }
