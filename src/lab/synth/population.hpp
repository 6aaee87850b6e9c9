#pragma once

#include "lab/synth/photo.hpp"
#include "lab/synth/print.hpp"

namespace ridgeq::synth {

/// What stays the same between one finger's captures.
struct Finger {
  int number = 0;
  Master master;
  int skin_tone = 0;
  Skin skin;
  Scanner scanner;
};

template <typename Capture, typename Causes>
struct WithCauses : Capture {
  int quality = 0;
  Causes causes;
};

using PhotoSample = WithCauses<Photo, PhotoCauses>;
using PrintSample = WithCauses<Print, PrintCauses>;

// The fingers and captures that `ridgeq synth` writes, in memory. Each depends on the options and its numbers alone.

Finger make_finger(const Options& options, int number);
PhotoSample photograph(const Options& options, const Finger& finger, int capture);
/// Any residue is that of another finger, made for the purpose unless `earlier` is given.
PrintSample scan(const Options& options, const Finger& finger, int capture, const Master* earlier = nullptr);

}  // namespace ridgeq::synth
