#include <algorithm>

#include "codecs/wsq/kernels.hpp"
#include "codecs/wsq/wavelets.hpp"

namespace ridgeq::codecs::wsq {
namespace {

using Samples = Plane<float>;

/// Position `at` of a line of `length` samples, mirrored about its end samples.
int mirrored(int at, int length) { return 2 * reflect(at >> 1, length, (at & 1) != 0, false).index + (at & 1); }

/// The taps of `filter` around `centre`, where `samples_at` gives the samples at a position.
template <typename SamplesAt>
void place(const HalfFilter& filter, int centre, const SamplesAt& samples_at, std::vector<Term>& terms) {
  terms.clear();
  for (int i = -filter.length / 2; i <= filter.length / 2; ++i) {
    terms.push_back({samples_at(centre + i), filter.taps[std::abs(i)]});
  }
}

/// The quarters by frequency.
std::array<Samples, 4> split(const Samples& samples, const Band& band, const Transform& transform) {
  std::array<Samples, 4> quarters;
  for (int i = 0; i < 4; ++i) quarters[i] = {band.quarter(i).width, band.quarter(i).height};
  const int margin = std::max(transform.low.length, transform.high.length) / 4 + 1;
  Samples line(band.width, 1);
  Samples phases(band.width / 2 + 2 * margin + 1 + kOverrun, 2, 0);  // The line's even and odd samples, extended.
  const auto phase_at = [&](int x) { return &phases((x >> 1) + margin, x & 1); };

  std::vector<Term> down;
  std::array<std::vector<Term>, 2> along;
  place(transform.low, 0, phase_at, along[0]);
  place(transform.high, 1, phase_at, along[1]);
  for (int y = 0; y < band.height; ++y) {
    place(
        y % 2 == 0 ? transform.low : transform.high, y, [&](int at) { return samples.row(mirrored(at, band.height)); },
        down);
    weighted_sum(down, band.width, line.row(0));
    for (int x = 0; x < band.width; ++x) *phase_at(x) = line(x, 0);
    for (int step = 0; step < 2 * margin; ++step) {
      for (const int x : {-1 - step, band.width + step}) *phase_at(x) = line(mirrored(x, band.width), 0);
    }
    for (int high_x = 0; high_x < 2; ++high_x) {
      Samples& quarter = quarters[2 * (y % 2) + high_x];
      weighted_sum(along[high_x], quarter.width(), quarter.row(y / 2));
    }
  }
  return quarters;
}

void descend(Samples samples, const Band& band, const Transform& transform, std::vector<Samples>& subbands) {
  if (band.first_subband >= kCodedSubbands) return;
  if (band.quarters.empty()) return subbands.push_back(std::move(samples));
  std::array<Samples, 4> quarters = split(samples, band, transform);
  samples = {};
  for (int i = 0; i < 4; ++i) descend(std::move(quarters[band.frequency_of(i)]), band.quarters[i], transform, subbands);
}

}  // namespace

std::vector<Plane<float>> analyse(GreyView image, Levels levels, const Band& tree, const Transform& transform) {
  std::array<float, 256> sample_of{};
  for (int pixel = 0; pixel < 256; ++pixel)
    sample_of[pixel] = (static_cast<float>(pixel) - levels.shift) / levels.scale;
  Samples samples(image.width, image.height, 0);
  for (int y = 0; y < image.height; ++y) {
    std::transform(image.row(y), image.row(y) + image.width, samples.row(y),
                   [&](int pixel) { return sample_of[pixel]; });
  }
  std::vector<Samples> subbands;
  descend(std::move(samples), tree, transform, subbands);
  return subbands;
}

}  // namespace ridgeq::codecs::wsq
