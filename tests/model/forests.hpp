#pragma once

#include <string_view>

namespace ridgeq::test {

// One forest in both layouts. Its first tree votes for a mean grey over 119, and its second always does.

constexpr std::string_view kNewLayout = R"(%YAML:1.0
---
my_random_trees:
   format: 3
   var_all: 70
   var_count: 69
   ord_var_count: 68
   training_params:
      max_depth: 25
   ntrees: 2
   trees:
      -
         nodes:
            -
               depth: 0
               value: 1.
               norm_class_idx: 1
               splits:
                  - { var:30, quality:1.5e+03, le:119. }
            -
               depth: 1
               value: 0.
            -
               depth: 1
               value: 1.
      -
         nodes:
            -
               depth: 0
               value: 1.)";

constexpr std::string_view kOldLayout = R"(%YAML:1.0
my_random_trees: !!opencv-ml-random-trees
   ntrees: 2
   var_count: 69
   trees:
      -
         best_tree_idx: -1
         nodes:
            -
               depth: 0
               sample_count: 6665
               value: 0.
               splits:
                  - { var:30, quality:1.8944375000000000e+003,
                      le:1.1900000000000000e+002 }
                  - { var:2, quality:1., le:5. }
            -
               depth: 1
               value: 0.
            -
               depth: 1
               value: 1.
      -
         nodes:
            -
               depth: 0
               value: 1.
)";

}  // namespace ridgeq::test
