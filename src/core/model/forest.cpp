#include "core/model/forest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include "core/base/text.hpp"

namespace ridgeq::model {
namespace {

// Packed, a node is one bit (1 for a split), a split's measure, and the index of its value in a table: one table of
// thresholds for each measure, and a last one of leaf values. Every index has as few bits as its table needs.

int index_bits(std::size_t count) { return count > 1 ? static_cast<int>(std::bit_width(count - 1)) : 0; }

class NodeBitWriter {
 public:
  void put(std::uint64_t value, int bits) {
    pending_ |= value << filled_;
    for (filled_ += bits; filled_ >= 8; filled_ -= 8, pending_ >>= 8) bytes_.push_back(pending_ & 0xFF);
  }

  std::vector<std::uint8_t> finish() {
    put(0, 7);
    return std::move(bytes_);
  }

 private:
  std::vector<std::uint8_t> bytes_;
  std::uint64_t pending_ = 0;
  int filled_ = 0;
};

class NodeBitReader {
 public:
  explicit NodeBitReader(std::vector<std::uint8_t> bytes) : bytes_(std::move(bytes)), end_(bytes_.size() * 8) {
    bytes_.resize(bytes_.size() + sizeof(std::uint64_t));
  }

  std::uint32_t get(int bits) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[position_ / 8], sizeof word);
    word >>= position_ % 8;
    if ((position_ += bits) > end_) damaged("a tree is cut short");
    return word & ((std::uint64_t{1} << bits) - 1);
  }

 private:
  std::vector<std::uint8_t> bytes_;
  std::size_t end_;
  std::size_t position_ = 0;
};

/// A node as it is walked. The left child comes next in memory.
struct WalkedNode {
  float value;
  std::uint32_t measure : 10;
  std::uint32_t right : 22;  ///< The right child's index; 0 in a leaf.
};
static_assert(kMaxMeasures < (1 << 10) && kMaxForestNodes <= (1 << 22));

struct Trees {
  std::vector<WalkedNode> steps;
  std::vector<std::uint32_t> roots;
  Forest::Aggregate result = Forest::Aggregate::percent;

  double operator()(std::span<const double> values) const {
    // Each step waits for memory, so several trees are walked abreast.
    constexpr std::size_t kAbreast = 10;
    double sum = 0;
    for (std::size_t first = 0; first < roots.size(); first += kAbreast) {
      const std::size_t count = std::min(kAbreast, roots.size() - first);
      std::uint32_t at[kAbreast];
      std::copy_n(&roots[first], count, at);
      for (std::uint32_t moving = 1; moving != 0;) {
        moving = 0;
        for (std::uint32_t& index : std::span(at, count)) {
          const WalkedNode step = steps[index];
          const std::uint32_t left = static_cast<float>(values[step.measure]) <= step.value ? ~0U : 0;
          const std::uint32_t child = ((index + 1) & left) | (step.right & ~left);
          index = step.right != 0 ? child : index;
          moving |= step.right;
        }
      }
      for (const std::uint32_t leaf : std::span(at, count)) sum += steps[leaf].value;
    }
    if (result == Forest::Aggregate::sum) return sum;
    return static_cast<float>(sum) / static_cast<float>(roots.size()) * 100.0F;  // In binary32, as NFIQ 2.3 does.
  }
};

void sort_distinct(std::vector<float>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

std::vector<std::uint8_t> pack_forest(const Forest& forest, std::size_t measures) {
  if (forest.nodes.size() > kMaxForestNodes) {
    throw Error(concat("the forest has more than ", kMaxForestNodes, " nodes; use fewer or shallower trees"));
  }
  std::vector<std::vector<float>> tables(measures + 1);
  const auto table_of = [&](const Forest::Node& node) -> std::vector<float>& {
    return node.measure == Forest::kLeaf ? tables.back() : tables[node.measure];
  };
  std::size_t missing_children = 0;
  for (const Forest::Node& node : forest.nodes) {
    if (node.measure < Forest::kLeaf || node.measure >= static_cast<int>(measures) || std::isnan(node.value)) {
      throw Error("a node of the forest has no valid measure or value");
    }
    table_of(node).push_back(node.value);
    missing_children = std::max<std::size_t>(missing_children, 1) - 1 + (node.measure == Forest::kLeaf ? 0 : 2);
  }
  if (forest.nodes.empty() || missing_children > 0) throw Error("the forest is empty, or its last tree is unfinished");

  FieldWriter fields;
  fields.number(static_cast<std::uint8_t>(forest.result));
  fields.number(static_cast<std::uint32_t>(forest.nodes.size()));
  for (std::vector<float>& table : tables) {
    sort_distinct(table);
    fields.list(table);
  }
  NodeBitWriter bits;
  for (const Forest::Node& node : forest.nodes) {
    bits.put(node.measure == Forest::kLeaf ? 0 : 1, 1);
    if (node.measure != Forest::kLeaf) bits.put(node.measure, index_bits(measures));
    const std::vector<float>& table = table_of(node);
    bits.put(std::ranges::lower_bound(table, node.value) - table.begin(), index_bits(table.size()));
  }
  fields.list(bits.finish());
  return std::move(fields.bytes);
}

Predictor read_forest(FieldReader& parameters, std::size_t measures) {
  Trees trees;
  trees.result = Forest::Aggregate{parameters.number<std::uint8_t>()};
  const auto nodes = parameters.number<std::uint32_t>();
  if (trees.result > Forest::Aggregate::sum || nodes == 0 || nodes > kMaxForestNodes || measures == 0) {
    damaged("its forest has an impossible size or result");
  }
  std::vector<std::vector<float>> tables(measures + 1);
  for (std::vector<float>& table : tables) table = parameters.list<float>();
  if (!std::ranges::all_of(tables.back(), [](float leaf) { return std::isfinite(leaf); })) {
    damaged("a leaf is not a number");
  }

  NodeBitReader bits(parameters.list<std::uint8_t>());
  const int measure_bits = index_bits(measures);
  std::vector<std::uint32_t> awaiting_right;
  bool after_leaf = true;
  trees.steps.reserve(nodes);
  for (std::uint32_t index = 0; index < nodes; ++index) {
    if (after_leaf && awaiting_right.empty()) {
      trees.roots.push_back(index);
    } else if (after_leaf) {
      trees.steps[awaiting_right.back()].right = index;
      awaiting_right.pop_back();
    }
    after_leaf = bits.get(1) == 0;
    const std::uint32_t measure = after_leaf ? 0 : bits.get(measure_bits);
    if (measure >= measures) damaged("a split uses a measure that it does not name");
    const std::vector<float>& table = after_leaf ? tables.back() : tables[measure];
    const std::uint32_t entry = bits.get(index_bits(table.size()));
    if (entry >= table.size()) damaged("a node has no value");
    trees.steps.push_back({table[entry], measure, 0});
    if (!after_leaf) awaiting_right.push_back(index);
  }
  if (!awaiting_right.empty()) damaged("its last tree is unfinished");
  return trees;
}

}  // namespace ridgeq::model
