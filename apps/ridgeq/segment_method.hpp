#pragma once

#include "choice.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq::cli {

inline CLI::Option* add_method_option(CLI::App& app, SegmentMethod& method) {
  return add_choice(app, "--method", method, {{"context", SegmentMethod::context}, {"paper", SegmentMethod::paper}},
                    "Segment by a network over the whole print (default), or as Zhu et al. (2006) do");
}

}  // namespace ridgeq::cli
