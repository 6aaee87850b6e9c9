#pragma once

#include <array>
#include <string_view>

#include "lab/synth/random.hpp"

namespace ridgeq::synth {

// Each cause runs from 0, absent, to 1, extreme. Up to about 1/3 a capture stays usable, and from about 2/3 the cause
// alone spoils it. Changing one leaves the rest of a sample as it was.

struct PhotoCauses {
  float blur = 0;
  float motion = 0;
  float darkness = 0;
  float glare = 0;
  float distance = 0;
  float low_contrast = 0;
  float wear = 0;
  float cut_off = 0;
  float roll = 0;
  float shadow = 0;
  float noise = 0;
  float compression = 0;
  float creases = 0;
  float dirt = 0;
};

struct PrintCauses {
  float dry = 0;
  float wet = 0;
  float light_press = 0;
  float hard_press = 0;
  float partial = 0;
  float off_centre = 0;
  float rotation = 0;
  float distortion = 0;
  float low_contrast = 0;
  float blur = 0;
  float wear = 0;
  float noise = 0;
  float creases = 0;
  float dirt = 0;
  float uneven = 0;
  float residue = 0;
};

template <typename Causes>
struct CauseField {
  std::string_view name;
  float Causes::*strength;
  float lead;  ///< How often, against the others, this is a capture's main fault.
  float rest;  ///< The most that it reaches otherwise, as a share of the main fault.
  std::string_view meaning;
};

inline constexpr auto kPhotoCauses = std::to_array<CauseField<PhotoCauses>>({
    {"blur", &PhotoCauses::blur, 4, 0.4F, "out of focus"},
    {"motion", &PhotoCauses::motion, 1.5F, 0.35F, "moved during the exposure"},
    {"darkness", &PhotoCauses::darkness, 1, 0.35F, "underexposed"},
    {"glare", &PhotoCauses::glare, 1, 0.35F, "washed out"},
    {"distance", &PhotoCauses::distance, 1, 0.35F, "far away, with few pixels a ridge"},
    {"low_contrast", &PhotoCauses::low_contrast, 1, 0.35F, "faint ridges"},
    {"wear", &PhotoCauses::wear, 1, 0.45F, "ridges worn smooth in patches"},
    {"cut_off", &PhotoCauses::cut_off, 0, 0.3F, "partly outside the frame"},
    {"roll", &PhotoCauses::roll, 0, 0.7F, "turned about its own axis"},
    {"shadow", &PhotoCauses::shadow, 0, 0.9F, "harsh side light, and a shadow across the finger"},
    {"noise", &PhotoCauses::noise, 0, 0.7F, "sensor noise"},
    {"compression", &PhotoCauses::compression, 0, 0.6F, "JPEG artefacts"},
    {"creases", &PhotoCauses::creases, 0, 1, "creases, cuts and cracks"},
    {"dirt", &PhotoCauses::dirt, 0, 1, "specks and smudges"},
});

inline constexpr auto kPrintCauses = std::to_array<CauseField<PrintCauses>>({
    {"dry", &PrintCauses::dry, 3, 0.6F, "dry skin, whose ridges break into dots"},
    {"wet", &PrintCauses::wet, 2.5F, 0.6F, "moisture that fills the valleys"},
    {"light_press", &PrintCauses::light_press, 1, 0.6F, "thin, faint ridges on a smaller area"},
    {"hard_press", &PrintCauses::hard_press, 1, 0.7F, "thick ridges on a larger area"},
    {"partial", &PrintCauses::partial, 1, 0.45F, "only a part of the pad touches"},
    {"off_centre", &PrintCauses::off_centre, 1, 0.5F, "near or over the sensor's edge"},
    {"rotation", &PrintCauses::rotation, 0, 0.7F, "turned on the sensor"},
    {"distortion", &PrintCauses::distortion, 1, 0.7F, "skin dragged and twisted"},
    {"low_contrast", &PrintCauses::low_contrast, 0.5F, 0.5F, "faint ridges"},
    {"blur", &PrintCauses::blur, 0.2F, 0.45F, "out of focus"},
    {"wear", &PrintCauses::wear, 0.7F, 0.6F, "ridges worn smooth in patches"},
    {"noise", &PrintCauses::noise, 0, 0.7F, "sensor noise"},
    {"creases", &PrintCauses::creases, 0.7F, 1, "creases, cuts and cracks"},
    {"dirt", &PrintCauses::dirt, 0, 0.8F, "specks and smudges"},
    {"uneven", &PrintCauses::uneven, 0, 1, "an unevenly lit background"},
    {"residue", &PrintCauses::residue, 0.5F, 0.8F, "ridges left on the sensor by an earlier finger"},
});

/// The causes of a quality from 0 to 100. All grow as it falls, and one, drawn at random, grows the most.
PhotoCauses photo_causes(Random random, int quality);
PrintCauses print_causes(Random random, int quality);

}  // namespace ridgeq::synth
