#pragma once

#include "lab/train/examples.hpp"

namespace ridgeq::train {

using ValuesOfFingers = std::vector<std::vector<float>>;

/// Throws Error if the training would write over `input`.
void refuse_as_output(const Options& options, const std::string& input);

/// Called on any thread, with the index of the file. `photo` is empty for a scanner's print.
using FingerVisitor = std::function<void(std::size_t file, GreyView print, const measures::PhotoParts& photo)>;

/// Finds and prepares each finger in each file as for scoring. Files that give none are noted in `summary`.
void visit_fingers(const std::vector<std::string>& paths, const Options& options, Summary& summary,
                   const FingerVisitor& visit, Preparation preparation = Preparation::learned);

/// The measures of each finger in each file that visit_fingers finds.
std::vector<ValuesOfFingers> measure_files(const std::vector<std::string>& paths, const Options& options,
                                           const measures::Selection& selection, Summary& summary,
                                           Preparation preparation = Preparation::learned);

}  // namespace ridgeq::train
