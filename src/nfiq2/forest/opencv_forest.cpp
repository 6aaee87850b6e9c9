#include "nfiq2/forest/opencv_forest.hpp"

#include <fmt/core.h>
#include <md5.h>

#include <charconv>
#include <cmath>
#include <fstream>
#include <system_error>

#include "io/paths.hpp"
#include "io/text.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::model {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 16;

/// Picks out the few keys that matter. OpenCV's dialect is not YAML to other parsers, and its own takes ten times as
/// long and holds the whole document in memory. The nodes' depths check that the trees were understood.
class Parser {
 public:
  explicit Parser(std::size_t measures) : measures_(static_cast<int>(measures)) {}

  /// Takes whole lines.
  void read(std::string_view text) {
    for (std::size_t colon = 0; (colon = text.find(':', colon)) != std::string_view::npos; ++colon) {
      const std::string_view before = text.substr(0, colon);
      const auto is = [before](std::string_view key) {
        if (!before.ends_with(key)) return false;
        const char previous = before.size() > key.size() ? before[before.size() - key.size() - 1] : ' ';
        return previous == ' ' || previous == '{' || previous == ',' || previous == '\n';
      };
      const auto value = [&] { return number(text.substr(colon + 1)); };
      if (!in_trees_) {
        if (is("ntrees")) stated_trees_ = value();
        if (is("var_count")) stated_measures_ = value();
        in_trees_ = is("trees");
      } else if (is("depth")) {
        start_node(value());
      } else if (is("value") && !forest_.nodes.empty() && forest_.nodes.back().measure == Forest::kLeaf) {
        forest_.nodes.back().value = static_cast<float>(value());
      } else if (is("var") && !has_threshold_) {
        start_split(value());
      } else if ((is("le") || is("gt")) && awaits_threshold()) {  // OpenCV predicts with both alike.
        forest_.nodes.back().value = static_cast<float>(value());
        has_threshold_ = true;
      }
    }
  }

  Forest finish() {
    if (!in_trees_)
      throw Error("its forest file holds no OpenCV random trees; give the .yaml that came with the model");
    if (stated_measures_ != measures_) {
      throw Error(fmt::format("its forest takes {} measures, where NFIQ 2 has {}; give a model of NFIQ 2",
                              stated_measures_, measures_));
    }
    check_node();
    if (!next_depths_.empty() || trees_ != stated_trees_) malformed("trees are missing");
    return std::move(forest_);
  }

 private:
  [[noreturn]] static void malformed(std::string_view why) {
    throw Error(fmt::format("its forest file is damaged or of another kind ({}); copy it again", why));
  }

  static double number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    double value = 0;
    const std::errc status = std::from_chars(text.data(), text.data() + text.size(), value).ec;
    if (status != std::errc() || !std::isfinite(static_cast<float>(value))) malformed("a number cannot be read");
    return value;
  }

  [[nodiscard]] bool awaits_threshold() const {
    return !forest_.nodes.empty() && forest_.nodes.back().measure != Forest::kLeaf && !has_threshold_;
  }

  void check_node() const {
    if (awaits_threshold()) malformed("a split has no threshold");
  }

  void start_node(double depth) {
    check_node();
    if (next_depths_.empty()) {
      ++trees_;
      next_depths_.push_back(0);
    }
    depth_ = next_depths_.back();
    next_depths_.pop_back();
    if (depth != depth_) malformed("its nodes do not form trees");
    if (forest_.nodes.size() == kMaxForestNodes) malformed(fmt::format("it has over {} nodes", kMaxForestNodes));
    forest_.nodes.emplace_back();
    has_threshold_ = false;
  }

  void start_split(double measure) {
    check_node();
    if (forest_.nodes.empty() || measure < 0 || measure >= measures_) malformed("a split has no valid variable");
    forest_.nodes.back().measure = static_cast<int>(measure);
    next_depths_.insert(next_depths_.end(), 2, depth_ + 1);
  }

  int measures_;
  Forest forest_;
  std::vector<int> next_depths_;  ///< Of the children still to come, the nearest last.
  int depth_ = 0;
  int trees_ = 0;
  double stated_trees_ = 0;
  double stated_measures_ = 0;
  bool in_trees_ = false;
  bool has_threshold_ = false;  ///< Any further splits of the node are surrogates for missing values.
};

}  // namespace

OpenCvForest read_opencv_forest(const std::filesystem::path& path, std::size_t measures,
                                std::string_view expected_md5) {
  const std::string name = printable(path.string());
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  std::ifstream file;
  if (!failure) file.open(path, std::ios::binary);
  if (!failure && !file) failure.assign(errno, std::generic_category());
  if (failure) throw Error(fmt::format("cannot read its forest file {}: {}", name, io::cause_and_remedy(failure)));
  if (size > kMaxFileBytes)
    throw Error(
        fmt::format("{} is larger than the limit of {} MiB; train a smaller forest", name, kMaxFileBytes >> 20));

  Parser parser(measures);
  std::string complaint;  // Held back, because a wrong hash is the better explanation.
  MD5_CTX md5;
  MD5Init(&md5);
  std::string chunk(kChunkBytes, '\0');
  for (std::size_t kept = 0; file;) {
    const std::size_t fresh = file.read(&chunk[kept], static_cast<std::streamsize>(kChunkBytes - kept)).gcount();
    MD5Update(&md5, reinterpret_cast<const std::uint8_t*>(&chunk[kept]), fresh);
    const std::string_view text(chunk.data(), kept + fresh);
    const std::size_t lines = file ? text.rfind('\n') + 1 : text.size();
    try {
      if (lines == 0 && file)
        throw Error("its forest file is not OpenCV's YAML; give the .yaml that came with the model");
      if (complaint.empty()) parser.read(text.substr(0, lines));
    } catch (const Error& error) {
      complaint = error.what();
    }
    kept = complaint.empty() ? text.size() - lines : 0;
    std::memmove(chunk.data(), &chunk[lines], kept);
  }

  char hash[MD5_DIGEST_STRING_LENGTH];
  MD5End(&md5, hash);
  if (!expected_md5.empty() && expected_md5 != hash) {
    throw Error(
        fmt::format("the hash of {} is {}, not {}; the forest file is damaged, or belongs to another model, so copy "
                    "both files again",
                    name, hash, printable(expected_md5)));
  }
  if (!complaint.empty()) throw Error(complaint);
  return {parser.finish(), hash};
}

}  // namespace ridgeq::model
