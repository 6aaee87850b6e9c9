/// ridgeq tells whether a fingerprint capture will match, why not, and what to do about it.
///
///     const ridgeq::Model model = ridgeq::Model::built_in();
///     for (const ridgeq::Assessment& finger : ridgeq::assess(ridgeq::read_file("finger.jpg"), model)) { ... }
///
/// This header brings all that scoring needs. Synthetic data, training and evaluation are in ridgeq/lab/.
#pragma once

#include "ridgeq/assess.hpp"     // A frame or a file's bytes to an Assessment for each finger.
#include "ridgeq/batch.hpp"      // Many files, in parallel.
#include "ridgeq/best.hpp"       // The best frame for each finger of a stream.
#include "ridgeq/files.hpp"      // Reading a file.
#include "ridgeq/match.hpp"      // Templates, and their comparison.
#include "ridgeq/model.hpp"      // What turns measures into a score.
#include "ridgeq/results.hpp"    // Assessments as text, CSV or JSON.
#include "ridgeq/ridge_map.hpp"  // What the analysis of a finger found, as arrays.
