#include "codecs/huffman.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace ridgeq::codecs {
namespace {

/// How many leaves of Huffman's tree lie at each depth.
std::vector<int> leaves_by_depth(const std::vector<std::int64_t>& weights) {
  using Node = std::pair<std::int64_t, std::size_t>;
  std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
  for (std::size_t leaf = 0; leaf < weights.size(); ++leaf) lightest.emplace(weights[leaf], leaf);
  std::vector<std::size_t> parents(weights.size());
  while (lightest.size() > 1) {
    std::int64_t weight = 0;
    for (int child = 0; child < 2; ++child, lightest.pop()) {
      weight += lightest.top().first;
      parents[lightest.top().second] = parents.size();
    }
    lightest.emplace(weight, parents.size());
    parents.push_back(0);
  }
  std::vector<int> leaves(weights.size() + kLongestCode);
  for (std::size_t leaf = 0; leaf < weights.size(); ++leaf) {
    int depth = 0;
    for (std::size_t node = leaf; parents[node] != 0; node = parents[node]) ++depth;
    ++leaves[depth];
  }
  return leaves;
}

/// As in annex K of JPEG: of two deepest leaves, one takes their parent's place and one pairs up with a higher leaf.
void limit_depth(std::vector<int>& leaves) {
  for (std::size_t depth = leaves.size() - 1; depth > kLongestCode; --depth) {
    while (leaves[depth] > 0) {
      std::size_t higher = depth - 2;
      while (leaves[higher] == 0) --higher;
      leaves[depth] -= 2;
      leaves[depth - 1] += 1;
      leaves[higher + 1] += 2;
      leaves[higher] -= 1;
    }
  }
}

}  // namespace

HuffmanTable HuffmanTable::read(ByteReader& reader) {
  HuffmanTable table;
  std::ranges::copy(reader.take(kLongestCode), table.counts.begin());
  const Bytes symbols = reader.take(std::accumulate(table.counts.begin(), table.counts.end(), 0));
  table.symbols.assign(symbols.begin(), symbols.end());
  return table;
}

HuffmanTable HuffmanTable::fit(const std::array<std::int64_t, 256>& frequencies) {
  HuffmanTable table;
  std::vector<std::int64_t> weights{0};  // This leaf holds the code of all ones, and is dropped at the end.
  for (int symbol = 0; symbol < 256; ++symbol) {
    if (frequencies[symbol] == 0) continue;
    table.symbols.push_back(symbol);
    weights.push_back(frequencies[symbol]);
  }
  std::ranges::stable_sort(table.symbols, std::greater(), [&](int symbol) { return frequencies[symbol]; });
  std::vector<int> leaves = leaves_by_depth(weights);
  limit_depth(leaves);
  --*std::find_if(leaves.rbegin(), leaves.rend(), [](int count) { return count > 0; });
  std::copy_n(leaves.begin() + 1, kLongestCode, table.counts.begin());
  return table;
}

void HuffmanTable::write(ByteWriter& writer) const {
  writer.append(counts);
  writer.append(symbols);
}

std::vector<std::uint8_t> take_coded_bytes(ByteReader& reader) {
  const std::string_view rest = as_text(reader.rest());
  std::vector<std::uint8_t> coded;
  coded.reserve(std::min<std::size_t>(rest.size(), 1 << 16));
  for (std::size_t start = 0;;) {
    const std::size_t end = rest.find('\xFF', start);
    if (end == std::string_view::npos || end + 1 == rest.size()) cut_off();
    const bool stuffed = rest[end + 1] == 0;
    const Bytes part = reader.take(end - start + (stuffed ? 1 : 0));
    coded.insert(coded.end(), part.begin(), part.end());
    if (!stuffed) break;
    reader.skip(1);
    start = end + 2;
  }
  coded.resize(coded.size() + BitReader::kPadding);
  return coded;
}

int take_marker(ByteReader& reader) {
  int code = reader.u8();
  require(code == 0xFF, "stray bytes between segments");
  while (code == 0xFF) code = reader.u8();
  return code;
}

HuffmanDecoder::HuffmanDecoder(const HuffmanTable& table) {
  table.for_each_code([&](std::uint16_t symbol, unsigned code, std::uint16_t length) {
    if (length <= kShortCode) {
      std::fill_n(&short_codes_[code << (kShortCode - length)], 1 << (kShortCode - length), Entry{length, symbol});
    } else {
      long_codes_.push_back({(code + 1) << (kLongestCode - length), {length, symbol}});
    }
  });
}

HuffmanDecoder::Entry HuffmanDecoder::find_long(unsigned bits) const {
  const auto found = std::ranges::upper_bound(long_codes_, bits, {}, &LongCode::end);
  return found == long_codes_.end() ? Entry{kLongestCode, kNoSymbol} : found->entry;
}

}  // namespace ridgeq::codecs
