#include "lab/synth/flow.hpp"

#include <complex>
#include <opencv2/core.hpp>

namespace ridgeq::synth {
namespace {

/// A place on the finger in units of its width: real across from the axis, imaginary up from the joint.
using Place = std::complex<float>;

struct PatternLayout {
  Place centre;
  std::vector<Place> cores;
  std::vector<Place> deltas;
  float pole = 0;  ///< How far from the axis the arches meet the joint's line.
  float hump_width = 0;
  float hump = 0;   ///< The steepest slope that the ridges gain as they climb over the centre.
  float twist = 0;  ///< Turns the ridges around the centre, as a slope: a real loop stands steeper than the model's.
};

PatternLayout lay_out(Random& random, const Master& master) {
  PatternLayout layout;
  layout.centre = {random.within(0.06F), master.length / master.width * random.uniform(0.52F, 0.66F)};
  layout.pole = random.uniform(0.98F, 1.35F);
  layout.hump_width = random.uniform(0.22F, 0.34F);
  layout.hump = random.uniform(0.15F, 0.6F);
  const auto delta = [&](float side, float near, float far) {
    const float reach = random.uniform(near, far);
    return layout.centre + std::polar(reach, -kPi / 2 + side * (random.uniform(8, 32) + 20 * reach) * kDegree);
  };
  switch (master.pattern) {
    case Pattern::arch:
      layout.hump = random.uniform(0.5F, 1.1F) * (1 - master.flatness);
      layout.pole *= 1 + master.flatness;
      break;
    case Pattern::tented_arch:
      layout.cores = {layout.centre};
      layout.deltas = {layout.centre + Place{random.within(0.02F), -random.uniform(0.12F, 0.3F)}};
      break;
    case Pattern::left_loop:
    case Pattern::right_loop:
      layout.cores = {layout.centre};
      layout.deltas = {delta(master.pattern == Pattern::left_loop ? 1 : -1, 0.2F, 0.75F)};
      layout.twist = (layout.deltas[0] - layout.centre).real() * random.uniform(0.3F, 1.8F);
      break;
    case Pattern::whorl: {
      // Cores close together give rings or a spiral; apart and aslant, a double loop.
      const float apart = random.log_uniform(0.02F, 0.13F);
      const Place half = std::polar(apart, kPi / 2 + random.within(apart > 0.07F ? 0.9F : 0.4F));
      layout.cores = {layout.centre + half, layout.centre - half};
      layout.deltas = {delta(-1.25F, 0.42F, 0.64F), delta(1.25F, 0.42F, 0.64F)};
    }
  }
  return layout;
}

/// Real on the joint's line, where the ridges therefore lie level.
Place with_mirror_image(Place z, Place point) { return (z - point) * (z - std::conj(point)); }

// The zero-pole model of Sherlock and Monro, on a field of arches between two poles beside the joint (after Huckemann,
// Hotz and Munk). The argument of the result is twice the ridges' angle.
Place zero_pole_flow(const PatternLayout& layout, Place z) {
  const float above = z.imag() - layout.centre.imag();
  const float aside = (z.real() - layout.centre.real()) / (layout.hump_width + 0.35F * std::max(0.F, above));
  const float rise = smoothstep(-0.5F, 0.05F, above) - 0.6F * smoothstep(0, 0.6F, above);
  const Place hump(1 + aside * aside, -2 * layout.hump * rise * aside);
  const Place arch = (z * z - layout.pole * layout.pole) * hump;
  Place doubled = arch * arch * Place(1, layout.twist / (1 + 12 * std::norm(z - layout.centre)));
  for (const Place core : layout.cores) doubled *= with_mirror_image(z, core);
  for (const Place delta : layout.deltas) doubled *= std::conj(with_mirror_image(z, delta));
  return doubled;
}

/// The model's ridges leave a core as parabolas, while real ones run side by side like a hairpin's legs.
struct Hairpin {
  Place core;
  Place opening;  ///< Its length is the strength.

  [[nodiscard]] Place correction(Place z) const {
    const float squared = std::norm(z - core);
    return {std::sqrt(squared + 1e-6F) * (1 + 14 * squared), -((z - core) * std::conj(opening)).imag()};
  }
};

}  // namespace

Flow make_flow(Random random, const Master& master) {
  const PatternLayout layout = lay_out(random, master);
  std::vector<Hairpin> hairpins;
  for (const Place core : layout.cores) {
    const float strength = master.pattern == Pattern::tented_arch ? 0.2F : random.uniform(0.8F, 1.4F);
    hairpins.push_back({core, std::polar(strength, std::arg(zero_pole_flow(layout, core + 1e-3F)))});
  }
  const float coarser_below = random.uniform(0.1F, 0.34F);
  const float coarser_above = random.uniform(0, 0.18F);

  const cv::Size size(Master::kWidth / 2, Master::kHeight / 2);
  Flow flow;
  flow.period = smooth_noise(random, size, 28);
  cv::Mat1f real(size);
  cv::Mat1f imaginary(size);
  for (int y = 0; y < size.height; ++y) {
    const float up = std::max(0.01F, (Master::kJoint - 2 * static_cast<float>(y)) / master.width);
    const float above = up - layout.centre.imag();
    const float period = master.period / 2 *
                         (1 + coarser_below * smoothstep(-0.1F, -0.7F, above) +
                          coarser_above * smoothstep(0.05F, 0.35F, above) - 0.12F * smoothstep(0.4F, 0.8F, above));
    for (int x = 0; x < size.width; ++x) {
      const Place z((2 * static_cast<float>(x) - Master::kAxis) / master.width, up);
      Place doubled = zero_pole_flow(layout, z);
      for (const Hairpin& hairpin : hairpins) doubled *= hairpin.correction(z);
      doubled /= std::abs(doubled.real()) + std::abs(doubled.imag()) + 1e-30F;
      real(y, x) = doubled.real();
      imaginary(y, x) = -doubled.imag();
      flow.period(y, x) = period * (1 + 0.07F * flow.period(y, x));
    }
  }

  cv::phase(real, imaginary, flow.orientation);
  const cv::Mat1f drift = smooth_noise(random, size, 60);
  const cv::Mat1f wiggle = smooth_noise(random, size, 7);
  const float waviness = random.uniform(1.5F, 4) * kDegree;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const float turns = (flow.orientation(y, x) / 2 + 2 * kDegree * drift(y, x) + waviness * wiggle(y, x)) / kPi + 1;
      flow.orientation(y, x) = kPi * (turns - static_cast<float>(static_cast<int>(turns)));
    }
  }

  const auto in_master = [&](Place place) {
    return cv::Point2f(Master::kAxis + place.real() * master.width, Master::kJoint - place.imag() * master.width);
  };
  flow.centre = in_master(layout.centre);
  for (const Place core : layout.cores) flow.singular_points.push_back({in_master(core), {}, Landmark::Feature::core});
  for (const Place delta : layout.deltas)
    flow.singular_points.push_back({in_master(delta), {}, Landmark::Feature::delta});
  return flow;
}

}  // namespace ridgeq::synth
