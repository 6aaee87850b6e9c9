#pragma once

#include <cstdint>
#include <vector>

#include "core/model/fields.hpp"
#include "core/model/predictor.hpp"

namespace ridgeq::model {

inline constexpr char kForestKind[] = "forest";
inline constexpr std::size_t kMaxForestNodes = std::size_t{1} << 22;

/// Decision trees, as a trainer builds them.
struct Forest {
  static constexpr int kLeaf = -1;

  struct Node {
    int measure = kLeaf;  ///< An index into the model's measures.
    float value = 0;      ///< A leaf's value, or a threshold: a measure that is at most this, in binary32, goes left.
  };

  enum class Aggregate : std::uint8_t {
    percent,  ///< 100 times the mean of the leaves reached: the share of votes, where leaves are 0 or 1.
    sum
  };

  /// One tree after another, each in pre-order: a node, its left subtree, its right subtree.
  std::vector<Node> nodes;
  Aggregate result = Aggregate::percent;
};

/// ModelFile::parameters for kForestKind, without loss. Each distinct threshold or leaf value costs four bytes, and
/// each split with its leaf about ten bits and the index of its threshold. Throws Error for an unfinished tree.
std::vector<std::uint8_t> pack_forest(const Forest& forest, std::size_t measures);

Predictor read_forest(FieldReader& parameters, std::size_t measures);

}  // namespace ridgeq::model
