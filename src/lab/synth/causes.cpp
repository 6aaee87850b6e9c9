#include "lab/synth/causes.hpp"

#include <algorithm>

namespace ridgeq::synth {
namespace {

template <typename Causes, std::size_t kCount>
Causes draw_causes(Random& random, int quality, const std::array<CauseField<Causes>, kCount>& fields) {
  const float severity = 1 - static_cast<float>(quality) / 100;
  float all_leads = 0;
  for (const auto& field : fields) all_leads += field.lead;

  Causes causes;
  float lot = random.uniform(0, all_leads);
  for (const auto& field : fields) {
    const bool leads = lot >= 0 && lot < field.lead;
    lot -= field.lead;
    causes.*field.strength = severity * (leads ? random.uniform(0.85F, 1) : random.uniform(0, field.rest));
  }
  return causes;
}

/// Of two causes that cannot both hold, keeps the stronger.
void keep_one(float& first, float& second) { (first < second ? first : second) = 0; }

}  // namespace

PhotoCauses photo_causes(Random random, int quality) {
  PhotoCauses causes = draw_causes(random, quality, kPhotoCauses);
  keep_one(causes.darkness, causes.glare);
  return causes;
}

PrintCauses print_causes(Random random, int quality) {
  PrintCauses causes = draw_causes(random, quality, kPrintCauses);
  keep_one(causes.dry, causes.wet);
  keep_one(causes.light_press, causes.hard_press);
  // Most sensors are clean, unless residue is the main fault.
  if (random.chance(0.8F) && causes.residue < 0.82F * static_cast<float>(100 - quality) / 100) causes.residue = 0;
  return causes;
}

}  // namespace ridgeq::synth
