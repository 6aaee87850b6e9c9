#include "lab/synth/population.hpp"

namespace ridgeq::synth {
namespace {

/// Capture 0 stands for the finger itself.
Random stream(const Options& options, int finger, int capture) {
  return Random(options.seed, {static_cast<std::uint64_t>(finger), static_cast<std::uint64_t>(capture)});
}

template <typename Causes, std::size_t kCount>
Causes with_given(Causes causes, const Options& options, const std::array<CauseField<Causes>, kCount>& fields) {
  for (const auto& field : fields) {
    const auto given = options.causes.find(std::string(field.name));
    if (given != options.causes.end()) causes.*field.strength = static_cast<float>(given->second) / 100;
  }
  return causes;
}

}  // namespace

Finger make_finger(const Options& options, int number) {
  Random random = stream(options, number, 0);
  Finger finger;
  finger.number = number;
  finger.master = make_master(random.fork(), options.pattern);
  finger.scanner = make_scanner(random.fork(), options.sensor);
  finger.skin_tone = random.integer(options.skin_tone.low, options.skin_tone.high);
  finger.skin = make_skin(random, static_cast<float>(finger.skin_tone) / 100);
  return finger;
}

PhotoSample photograph(const Options& options, const Finger& finger, int capture) {
  Random random = stream(options, finger.number, capture);
  const int quality = random.integer(options.quality.low, options.quality.high);
  const PhotoCauses causes = with_given(photo_causes(random.fork(), quality), options, kPhotoCauses);
  return {take_photo(random.fork(), finger.master, finger.skin, {causes, options.light, options.framing}), quality,
          causes};
}

PrintSample scan(const Options& options, const Finger& finger, int capture, const Master* earlier) {
  Random random = stream(options, finger.number, capture);
  const int quality = random.integer(options.quality.low, options.quality.high);
  const PrintCauses causes = with_given(print_causes(random.fork(), quality), options, kPrintCauses);
  const Random for_stranger = random.fork();
  Master stranger;
  if (earlier == nullptr && causes.residue > 0) earlier = &(stranger = make_master(for_stranger));
  return {take_print(random.fork(), finger.master, finger.scanner, {causes, earlier}), quality, causes};
}

}  // namespace ridgeq::synth
