#pragma once

#include "nfiq2/measures/analysis.hpp"
#include "nfiq2/measures/iso.hpp"

namespace ridgeq::measures::iso {

// Each sets its own measures among `values`, and has a file of its name.

Refusal frequency_domain(Analysis& print, Values& values);
Refusal minutiae_count(Analysis& print, Values& values);
Refusal minutiae_quality(Analysis& print, Values& values);
Refusal region_mean(Analysis& print, Values& values);
Refusal local_clarity(Analysis& print, Values& values);
Refusal grey_means(Analysis& print, Values& values);
Refusal orientation_certainty(Analysis& print, Values& values);
Refusal orientation_flow(Analysis& print, Values& values);
Refusal region_coherence(Analysis& print, Values& values);
Refusal ridge_valley_uniformity(Analysis& print, Values& values);

}  // namespace ridgeq::measures::iso
