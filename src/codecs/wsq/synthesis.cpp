#include <algorithm>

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
struct FilterBank {
  explicit FilterBank(const Transform& transform) : even_filters(transform.low.length % 2 == 0) {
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

/// A band's samples; none where all are zero.
using Samples = Plane<float>;

/// Makes the rows of a band from its quarters: down the columns first, then along the row.
class RowJoiner {
 public:
  RowJoiner(const Band& band, const std::array<Samples, 4>& quarters, const FilterBank& bank)
      : bank_(bank), pairs_((band.width + 1) / 2), terms_(std::max(bank.phases[0].size(), bank.phases[1].size())) {
    const int margin = (bank.reach + kOverrun - 1) / kOverrun * kOverrun;
    lines_ = Samples(pairs_ + 2 * margin + kOverrun, 2, 0);
    for (int high_x = 0; high_x < 2; ++high_x) {
      Half& half = halves_[high_x];
      half.line = lines_.row(high_x) + margin;
      half.width = band.quarter(high_x).width;
      for (int high_y = 0; high_y < 2; ++high_y) {
        const Samples& quarter = quarters[2 * high_y + high_x];
        if (quarter.width() == 0) continue;
        half.rows[high_y].reserve(band.height / 2 + 2 * bank.reach + 1);
        for (int y = -bank.reach; y <= band.height / 2 + bank.reach; ++y) {
          const Reflection source = reflect(y, band.height, high_y, bank.even_filters);
          half.rows[high_y].push_back({quarter.row(source.index), source.sign});
        }
      }
      for (int step = 0; step < bank.reach; ++step) {
        for (const int x : {-1 - step, half.width + step}) {
          half.edges.emplace_back(x, reflect(x, band.width, high_x, bank.even_filters));
        }
      }
    }
    for (int phase = 0; phase < 2; ++phase) {
      for (const Tap& tap : bank.phases[phase])
        along_[phase].push_back({halves_[tap.high].line + tap.shift, tap.weight});
    }
  }

  /// Writes up to 2 * kOverrun samples past the row.
  void join(int y, float* out) {
    for (const Half& half : halves_) {
      Term* term = terms_.data();
      for (const Tap& tap : bank_.phases[y % 2]) {
        if (half.rows[tap.high].empty()) continue;
        const Term& row = half.rows[tap.high][bank_.reach + y / 2 + tap.shift];
        *term++ = {row.samples, row.weight * tap.weight};
      }
      weighted_sum({terms_.data(), term}, half.width, half.line);
      for (const auto& [x, source] : half.edges) half.line[x] = half.line[source.index] * source.sign;
    }
    interleaved_sums(along_[0], along_[1], pairs_, out);
  }

 private:
  /// The low or high half of a row.
  struct Half {
    float* line = nullptr;
    int width = 0;
    std::array<std::vector<Term>, 2> rows;  ///< Of its low and high quarter, extended at both ends.
    std::vector<std::pair<int, Reflection>> edges;
  };

  const FilterBank& bank_;
  int pairs_;
  Samples lines_;
  std::array<Half, 2> halves_;
  std::vector<Term> terms_;
  std::array<std::vector<Term>, 2> along_;
};

class Synthesis {
 public:
  explicit Synthesis(const QuantisedImage& coded)
      : coded_(coded), bank_(coded.transform), next_(coded.indices.data()) {}

  void write(Image& image) {
    const std::array<Samples, 4> quarters = quarters_of(coded_.tree);
    RowJoiner joiner(coded_.tree, quarters, bank_);
    Samples samples(image.width() + kOverrun, 1);
    Plane<std::uint8_t> pixels(image.width(), 1);
    for (int y = 0; y < image.height(); ++y) {
      joiner.join(y, samples.row(0));
      to_pixels(samples.row(0), image.width(), coded_.levels, pixels.row(0));
      std::copy_n(pixels.row(0), image.width(), image.row(y));
    }
  }

 private:
  /// By frequency.
  std::array<Samples, 4> quarters_of(const Band& band) {
    std::array<Samples, 4> quarters;
    for (int i = 0; i < 4; ++i) quarters[band.frequency_of(i)] = samples_of(band.quarters[i]);
    return quarters;
  }

  Samples samples_of(const Band& band) {
    if (band.quarters.empty()) return subband(band);
    const std::array<Samples, 4> quarters = quarters_of(band);
    if (std::ranges::all_of(quarters, [](const Samples& quarter) { return quarter.width() == 0; })) return {};
    RowJoiner joiner(band, quarters, bank_);
    Samples samples(band.width, band.height);
    for (int y = 0; y < band.height; ++y) joiner.join(y, samples.row(y));
    return samples;
  }

  Samples subband(const Band& band) {
    const Quantisation::Bins bins = coded_.quantisation.subbands[band.first_subband];
    if (bins.width == 0) return {};
    Samples samples(band.width, band.height);
    for (int y = 0; y < band.height; ++y, next_ += band.width) {
      dequantise(next_, band.width, bins, coded_.quantisation.bin_centre, samples.row(y));
    }
    return samples;
  }

  const QuantisedImage& coded_;
  FilterBank bank_;
  const std::int16_t* next_;
};

}  // namespace

void synthesise(const QuantisedImage& coded, Image& image) { Synthesis(coded).write(image); }

}  // namespace ridgeq::codecs::wsq
