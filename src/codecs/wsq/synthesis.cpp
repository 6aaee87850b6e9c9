#include <algorithm>
#include <bit>

#include "codecs/wsq/kernels.hpp"
#include "codecs/wsq/wavelets.hpp"

namespace ridgeq::codecs::wsq {
namespace {

/// Output sample 2k + phase takes this tap from sample k + shift of the low or high half.
struct Tap {
  bool high = false;
  int shift = 0;
  float weight = 0;
};

/// Each synthesis filter is the other half's analysis filter with every second tap negated.
std::vector<float> synthesis_filter(const HalfFilter& other, bool high) {
  const bool even = other.length % 2 == 0;
  std::vector<float> filter(other.length);
  for (int i = 0; i < std::ssize(other.taps); ++i) {
    const float tap = (i % 2 == 0) == even ? -other.taps[i] : other.taps[i];
    filter[(other.length - 1) / 2 - i] = even && high ? -tap : tap;
    filter[other.length / 2 + i] = tap;
  }
  return filter;
}

/// Joins two halves into one line of samples.
struct SynthesisFilters {
  explicit SynthesisFilters(const Transform& transform) : even_filters(transform.low.length % 2 == 0) {
    for (const bool high : {false, true}) {
      const std::vector<float> filter = synthesis_filter(high ? transform.low : transform.high, high);
      const int length = static_cast<int>(filter.size());
      const int centre = high ? (length + 1) / 2 : length / 2;
      for (int i = 0; i < length; ++i) {
        const int phase = (i + centre) % 2;
        phases[phase].push_back({high, (phase - centre + i) / 2, filter[i]});
        reach = std::max(reach, std::abs(phases[phase].back().shift) + 1);
      }
    }
  }

  bool even_filters;
  std::array<std::vector<Tap>, 2> phases;
  int reach = 0;  ///< How far past a half's ends the taps go.
};

/// Makes a band's rows in order, as they are needed, and keeps only the few that its parent's filters span.
class BandRows {
 public:
  /// Moves `indices` past those of the band's subbands.
  BandRows(const Band& band, const Quantisation& quantisation, const SynthesisFilters& bank,
           const std::int16_t*& indices)
      : band_(band), quantisation_(quantisation), bank_(bank), indices_(indices) {
    if (band.quarters.empty()) {
      blank_ = quantisation.subbands[band.first_subband].width == 0;
      if (!blank_) indices += band.samples();
    } else {
      quarters_.reserve(4);
      for (const Band& quarter : band.quarters) quarters_.emplace_back(quarter, quantisation, bank, indices);
      blank_ = std::ranges::all_of(quarters_, &BandRows::blank_);
      plan_joins();
    }
    const int kept = band.depth == 0 ? 1 : static_cast<int>(std::bit_ceil(2U * bank.reach + 1));
    ring_ = {band.width + kOverrun, kept};
  }

  /// Makes the rows up to `y`, or to the last, and returns where that one is kept.
  const float* advance_to(int y) {
    for (; made_ <= std::min(y, band_.height - 1); ++made_) {
      if (quarters_.empty()) {
        const Quantisation::Bins bins = quantisation_.subbands[band_.first_subband];
        dequantise(indices_, band_.width, bins, quantisation_.bin_centre, slot(made_));
        indices_ += band_.width;
      } else {
        join(made_, slot(made_));
      }
    }
    return slot(y);
  }

 private:
  /// The low or high half of a row.
  struct Half {
    float* line = nullptr;
    int width = 0;
    std::array<std::vector<Term>, 2> rows;  ///< Of its low and high quarter, extended at both ends; none if blank.
    std::vector<std::pair<int, Reflection>> edges;
  };

  float* slot(int y) { return ring_.row(y & (ring_.height() - 1)); }

  void plan_joins() {
    const int reach = bank_.reach;
    const int margin = (reach + kOverrun - 1) / kOverrun * kOverrun;
    lines_ = Plane<float>((band_.width + 1) / 2 + 2 * margin + kOverrun, 2, 0);
    for (int high_x = 0; high_x < 2; ++high_x) {
      Half& half = halves_[high_x];
      half.line = lines_.row(high_x) + margin;
      half.width = band_.quarter(high_x).width;
      for (int high_y = 0; high_y < 2; ++high_y) {
        BandRows& quarter = quarters_[band_.frequency_of(2 * high_y + high_x)];
        if (quarter.blank_) continue;
        half.rows[high_y].reserve(band_.height / 2 + 2 * reach + 1);
        for (int y = -reach; y <= band_.height / 2 + reach; ++y) {
          const Reflection source = reflect(y, band_.height, high_y, bank_.even_filters);
          half.rows[high_y].push_back({quarter.slot(source.index), source.sign});
        }
      }
      for (int step = 0; step < reach; ++step) {
        for (const int x : {-1 - step, half.width + step}) {
          half.edges.emplace_back(x, reflect(x, band_.width, high_x, bank_.even_filters));
        }
      }
    }
    for (int phase = 0; phase < 2; ++phase) {
      for (const Tap& tap : bank_.phases[phase]) {
        along_[phase].push_back({halves_[tap.high].line + tap.shift, tap.weight});
      }
    }
    down_.resize(std::max(along_[0].size(), along_[1].size()));
  }

  /// Filters down the quarters' columns first, then along the row.
  void join(int y, float* out) {
    for (BandRows& quarter : quarters_) {
      if (y % 2 == 0 && !quarter.blank_) quarter.advance_to(y / 2 + bank_.reach);
    }
    for (const Half& half : halves_) {
      Term* term = down_.data();
      for (const Tap& tap : bank_.phases[y % 2]) {
        if (half.rows[tap.high].empty()) continue;
        const Term& row = half.rows[tap.high][bank_.reach + y / 2 + tap.shift];
        *term++ = {row.samples, row.weight * tap.weight};
      }
      weighted_sum({down_.data(), term}, half.width, half.line);
      for (const auto& [x, source] : half.edges) half.line[x] = half.line[source.index] * source.sign;
    }
    interleaved_sums(along_[0], along_[1], (band_.width + 1) / 2, out);
  }

  const Band& band_;
  const Quantisation& quantisation_;
  const SynthesisFilters& bank_;
  const std::int16_t* indices_;  ///< Of a subband's next row.
  std::vector<BandRows> quarters_;
  bool blank_ = false;
  Plane<float> ring_;
  int made_ = 0;

  Plane<float> lines_;
  std::array<Half, 2> halves_;
  std::vector<Term> down_;
  std::array<std::vector<Term>, 2> along_;
};

}  // namespace

void synthesise(const QuantisedImage& coded, Image& image) {
  const SynthesisFilters bank(coded.transform);
  const std::int16_t* indices = coded.indices.data();
  BandRows samples(coded.tree, coded.quantisation, bank, indices);
  Plane<std::uint8_t> pixels(image.width(), 1);
  for (int y = 0; y < image.height(); ++y) {
    to_pixels(samples.advance_to(y), image.width(), coded.levels, pixels.row(0));
    std::copy_n(pixels.row(0), image.width(), image.row(y));
  }
}

}  // namespace ridgeq::codecs::wsq
