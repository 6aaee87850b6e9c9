#pragma once

#include <functional>
#include <string>

#include "nfiq2/tool/rows.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {

/// From a path to its lines of output, with the checks, questions and messages of NIST's tool.
class FileScorer {
 public:
  using Write = std::function<void(std::string_view text)>;

  /// Where the files come from decides how the tool behaves.
  enum class Mode : std::uint8_t {
    bare,    ///< The only file: prints just the score.
    named,   ///< On the command line, or in a folder.
    listed,  ///< Never asks.
  };

  FileScorer(const Scorer& scorer, const Options& options, const RowFormat& format, Mode mode)
      : scorer_(scorer), options_(options), format_(format), mode_(mode) {}

  [[nodiscard]] bool may_ask() const { return mode_ != Mode::listed && !options_.force; }

  Summary score(const std::string& path, const Write& write) const;

 private:
  [[nodiscard]] bool consents(const std::string& question) const;
  [[nodiscard]] Result score_image(const Capture& capture, Row& row) const;

  const Scorer& scorer_;
  const Options& options_;
  const RowFormat& format_;
  Mode mode_;
};

}  // namespace ridgeq::nfiq2
