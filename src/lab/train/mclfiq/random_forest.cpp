#include "lab/train/mclfiq/random_forest.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>

#include "core/model/model_file.hpp"
#include "lab/train/mclfiq/binned.hpp"

namespace ridgeq::train {
namespace {

constexpr int kLeaf = model::Forest::kLeaf;

/// In pre-order, so the left child comes next.
struct GrownNode {
  int measure = kLeaf;
  int bin = 0;  ///< The last that goes left, or a leaf's class.
  int right = 0;
};

using Counts = std::array<int, 2>;

/// The size of a node less its Gini impurity, in samples.
double purity(Counts counts) {
  return (static_cast<double>(counts[0]) * counts[0] + static_cast<double>(counts[1]) * counts[1]) /
         (counts[0] + counts[1]);
}

class Tree {
 public:
  Tree(const Binned& data, const ForestOptions& settings, synth::Random random)
      : data_(data), settings_(settings), random_(random), measures_(data.columns.size()) {
    std::iota(measures_.begin(), measures_.end(), 0);
    const int count = static_cast<int>(data.targets.size());
    std::vector<int> bag(count);
    for (int& row : bag) row = random_.integer(0, count - 1);
    std::ranges::sort(bag);
    for (int row = 0; row < count; ++row) {
      if (!std::ranges::binary_search(bag, row)) out_of_bag_.push_back(row);
    }
    grow(bag, 0);
  }

  /// Adds this tree's votes for the rows that it has not seen, and the errors that shuffling each measure adds.
  void judge(std::vector<Counts>& votes, std::vector<double>& added_errors) {
    for (const int row : out_of_bag_) {
      std::bitset<model::kMaxMeasures> asked;
      const int vote = decide([&](int measure) {
        asked.set(measure);
        return data_.columns[measure][row];
      });
      ++votes[row][vote];
      const int other = out_of_bag_[random_.integer(0, static_cast<int>(out_of_bag_.size()) - 1)];
      for (int shuffled = 0; shuffled < std::ssize(added_errors); ++shuffled) {
        if (!asked[shuffled]) continue;
        const int changed =
            decide([&](int measure) { return data_.columns[measure][measure == shuffled ? other : row]; });
        if (changed != vote) added_errors[shuffled] += vote == class_of(row) ? 1 : -1;
      }
    }
  }

  void append_to(model::Forest& forest) const {
    for (const GrownNode& node : nodes_) {
      forest.nodes.push_back({node.measure, node.measure == kLeaf ? static_cast<float>(node.bin)
                                                                  : data_.thresholds[node.measure][node.bin]});
    }
  }

 private:
  [[nodiscard]] int class_of(int row) const { return data_.targets[row] > 0.5F ? 1 : 0; }

  template <typename BinOf>
  [[nodiscard]] int decide(const BinOf& bin_of) const {
    int at = 0;
    while (nodes_[at].measure != kLeaf) at = bin_of(nodes_[at].measure) <= nodes_[at].bin ? at + 1 : nodes_[at].right;
    return nodes_[at].bin;
  }

  /// A leaf if no candidate helps.
  GrownNode best_split(std::span<const int> rows, Counts all) {
    GrownNode best;
    double best_purity = purity(all) + 1e-9;
    const int last = static_cast<int>(measures_.size()) - 1;
    for (int tried = 0; tried < settings_.candidates && tried <= last; ++tried) {
      std::swap(measures_[tried], measures_[random_.integer(tried, last)]);
      const std::vector<std::uint8_t>& column = data_.columns[measures_[tried]];
      std::array<Counts, Binned::kBins> histogram{};
      for (const int row : rows) ++histogram[column[row]][class_of(row)];

      Counts left{};
      int previous = 0;
      for (int bin = 0; bin < std::ssize(histogram); ++bin) {
        if (histogram[bin] == Counts{}) continue;
        const Counts right{all[0] - left[0], all[1] - left[1]};
        if (std::min(left[0] + left[1], right[0] + right[1]) >= settings_.leaf &&
            purity(left) + purity(right) > best_purity) {
          best_purity = purity(left) + purity(right);
          best = {measures_[tried], (previous + bin - 1) / 2};
        }
        left = {left[0] + histogram[bin][0], left[1] + histogram[bin][1]};
        previous = bin;
      }
    }
    return best;
  }

  /// Returns the subtree's cost: its errors, and the price of its leaves.
  int grow(std::span<int> rows, int depth) {
    Counts counts{};
    for (const int row : rows) ++counts[class_of(row)];
    const int errors = std::min(counts[0], counts[1]);
    const int cost_as_leaf = errors + settings_.pruning;
    const std::size_t at = nodes_.size();
    const GrownNode split =
        depth < settings_.depth && errors > settings_.pruning ? best_split(rows, counts) : GrownNode{};
    if (split.measure != kLeaf) {
      nodes_.push_back(split);
      const auto goes_left = [&](int row) { return data_.columns[split.measure][row] <= split.bin; };
      const std::span<int> right(std::stable_partition(rows.begin(), rows.end(), goes_left), rows.end());
      int cost = grow(rows.first(rows.size() - right.size()), depth + 1);
      nodes_[at].right = static_cast<int>(nodes_.size());
      cost += grow(right, depth + 1);
      if (cost < cost_as_leaf) return cost;
      nodes_.resize(at);
    }
    nodes_.push_back({kLeaf, counts[1] > counts[0] ? 1 : 0});
    return cost_as_leaf;
  }

  const Binned& data_;
  const ForestOptions& settings_;
  synth::Random random_;
  std::vector<int> measures_;
  std::vector<int> out_of_bag_;
  std::vector<GrownNode> nodes_;
};

}  // namespace

GrownForest grow_forest(std::span<const Example> examples, const ForestOptions& settings, const Options& options) {
  const Binned data(examples);
  const auto good = std::ranges::count(data.targets, 1.F);
  if (good == 0 || good == std::ssize(data.targets)) {
    throw Error("training needs measurable samples of both high and low quality; add more of each");
  }

  GrownForest grown;
  grown.importance.resize(data.columns.size());
  std::vector<Counts> votes(data.targets.size());
  int started = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    if (started == settings.trees) return {};
    return [&, number = static_cast<std::uint64_t>(++started)]() -> io::Finish {
      return [&, number, tree = Tree(data, settings, synth::Random(options.seed, {number}))]() mutable {
        tree.judge(votes, grown.importance);
        tree.append_to(grown.forest);
        if (options.progress) options.progress("trees", number, settings.trees);
      };
    };
  });

  int errors = 0;
  int judged = 0;
  for (std::size_t row = 0; row < votes.size(); ++row) {
    if (votes[row] == Counts{}) continue;
    ++judged;
    errors += (votes[row][1] >= votes[row][0]) != (data.targets[row] == 1) ? 1 : 0;
  }
  grown.out_of_bag_error = static_cast<double>(errors) / std::max(judged, 1);

  for (double& share : grown.importance) share = std::max(share, 0.0);
  const double total = std::accumulate(grown.importance.begin(), grown.importance.end(), 0.0);
  for (double& share : grown.importance) share /= std::max(total, 1.0);
  return grown;
}

}  // namespace ridgeq::train
