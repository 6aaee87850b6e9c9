#include "measures/utility/reliability.hpp"

#include "io/embedded.hpp"

namespace ridgeq {
RIDGEQ_EMBEDDED(minutia_reliability)
}

namespace ridgeq::measures::utility {
namespace {

/// Like a Gaussian of a third of `reach`, and 0 beyond it.
float bell(float squared_distance, float reach) {
  const float rest = std::max(0.F, 1 - squared_distance / (reach * reach));
  return rest * rest * rest;
}

/// Writes the mean traits within `reach` cells, and how one-sided the trust is.
float* describe_window(const Skin& skin, Vector at, float reach, float* cue) {
  const float per_weight = 4 / (ridges::kPi * reach * reach);
  const auto first = [&](float centre) { return std::max(static_cast<int>(centre - reach + 1), 0); };
  const auto last = [&](float centre, int size) { return std::min(static_cast<int>(centre + reach), size - 1); };
  Traits mean{};
  Vector lean;
  for (int y = first(at.y); y <= last(at.y, skin.cells.height()); ++y) {
    for (int x = first(at.x); x <= last(at.x, skin.cells.width()); ++x) {
      const Vector offset = Vector{static_cast<float>(x), static_cast<float>(y)} - at;
      const float weight = per_weight * bell(squared(offset), reach);
      add_weighted(mean, weight, skin.cells(x, y));
      lean += weight * skin.cells(x, y)[kTrust] * offset;
    }
  }
  cue = std::copy_n(mean.begin(), kGrey, cue);
  *cue++ = mean[kGrey] - skin.mean[kGrey];
  *cue++ = length(Vector{mean[kFlowX], mean[kFlowY]}) / (mean[kTrust] + 0.02F);
  *cue++ = length(lean);
  return cue;
}

/// Writes how crowded it is, and by which way the others point. Flaws make minutiae in opposite pairs.
float* describe_neighbours(const Skin& skin, const ridges::Minutia& minutia, float* cue) {
  constexpr std::array kReaches{4.F, 7.F, 12.F, 22.F};
  for (const ridges::Minutia& other : skin.minutiae) {
    const float distance = squared(other.at - minutia.at);
    if (&other == &minutia || distance > kReaches.back() * kReaches.back()) continue;
    const float agreement = dot(other.direction, minutia.direction);
    for (std::size_t i = 0; i < kReaches.size(); ++i) {
      const float weight = bell(distance, kReaches[i]) * ridges::ramp(other.trust, 0.15F, 0.5F);
      cue[2 * i] += weight;
      cue[2 * i + 1] += weight * agreement;
    }
  }
  return cue + 2 * kReaches.size();
}

}  // namespace

std::vector<Cues> cues_of(const Skin& skin, bool is_photo) {
  std::vector<Cues> all;
  for (const ridges::Minutia& minutia : skin.minutiae) {
    float* cue = all.emplace_back().data();
    for (const float reach : {2.8F, 7.F}) cue = describe_window(skin, minutia.at, reach, cue);
    cue = describe_neighbours(skin, minutia, cue);
    *cue++ = minutia.trust;
    *cue++ = skin.mean[kClarity];
    *cue++ = skin.mean[kIrregularity];
    *cue = is_photo ? 1 : 0;
  }
  return all;
}

const model::Network& built_in_reliability() {
  static const model::Network kNetwork = [] {
    const model::ModelFile file = model::read_model_file(minutia_reliability());
    model::FieldReader parameters(file.parameters);
    return unpack_network(parameters, Cues().size());
  }();
  return kNetwork;
}

std::vector<Reliability> rate(const model::Network& network, std::span<const Cues> cues) {
  std::vector<Reliability> rated;
  std::vector<float> state;
  for (const Cues& one : cues) {
    network.activate(one, state);
    rated.push_back({model::logistic(network.output(0, state)), model::logistic(network.output(1, state))});
  }
  return rated;
}

}  // namespace ridgeq::measures::utility
