#pragma once

#include "lab/matching/plain/plain.hpp"
#include "lab/synth/fieldwork.hpp"
#include "ridgeq/assessment.hpp"

namespace ridgeq::train {

/// A capture as the measures get it.
struct MeasurableShot {
  cv::Mat1b print;

  std::vector<match::plain::PlainMinutia> truth;  ///< The true minutiae.
};

/// How a copy differs from its original.
enum class Change : std::uint8_t {
  none,
  cropped,
  compressed,
  turned,
  negative,
  rescanned,  ///< At a lower resolution, and perhaps in a paler ink on darker paper.
  blurred,
  noisy,
  darkened,
  fragment,  ///< Only its lower part.
  sharpened,
  blocky
};

/// Whether a copy is as good as its original.
inline bool is_harmless(Change change) { return change <= Change::rescanned; }

/// One synthetic photo or scanner print of a finger.
struct Session {
  synth::Random random;
  synth::Photo photo;
  synth::Print print;

  [[nodiscard]] MeasurableShot shot(Change change = Change::none) const;
};

inline constexpr int kFingersOfASite = 10;

/// Every fourth site takes photos.
inline Input input_of(const synth::Finger& finger) {
  return (finger.number - 1) / kFingersOfASite % 4 == 1 ? Input::photo : Input::print;
}

/// A finger at the site that its number gives it.
class SiteSubject {
 public:
  SiteSubject(const synth::Options& population, const synth::Finger& finger);

  [[nodiscard]] Session capture(Input input, int number) const;

 private:
  synth::Options population_;
  synth::Finger finger_;
  synth::Subject subject_;
};

/// The first key of their random streams, which no finger has.
inline constexpr std::uint64_t kDecoyStream = 0xDEC0DEC0;

/// Something that is no fingerprint, though it may have ridges: noise, gratings, rings, text, cloth or grain.
cv::Mat1b make_decoy(synth::Random random);

/// A decoy as a scanner's print, or as what a photo would give if it were taken for a fingertip, with `zoom`
/// times fewer pixels across.
MeasurableShot decoy_shot(synth::Random random, Input input, float zoom = 1);

}  // namespace ridgeq::train
