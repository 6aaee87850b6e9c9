#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/files.hpp"

/// The 14 minutiae features of QMF, from a template alone: NBIS's .xyt, ANSI/NIST Type-9, or a record of
/// ISO/IEC 19794-2 or ANSI INCITS 378, bare or in a CBEFF container.
namespace ridgeq::templates {

inline constexpr std::size_t kFeatures = 14;

/// The two ways in which MINDTCT writes an .xyt file.
enum class XytLayout : std::uint8_t {
  nist,  ///< From the bottom left corner, with angles in degrees.
  m1     ///< With its option -m1: from the top left, with angles in steps of two degrees, pointing the other way.
};

/// What an .xyt file does not say.
struct Options {
  std::optional<XytLayout> layout;  ///< Empty: nist, but a file that looks like m1 is refused.
  std::optional<double> ppi;        ///< Empty: a record's own, else 500.
};

struct MeasuredFinger {
  std::optional<int> position;  ///< The ISO position, where a record gives it.
  std::array<double, kFeatures> features{};
};

RIDGEQ_API std::span<const std::string_view, kFeatures> feature_names();

/// Of each finger in a file, whose content tells its format; standard input is .xyt. Throws Error with the cause.
RIDGEQ_API std::vector<MeasuredFinger> measure_file(const std::string& path, const Options& options = {});

/// Of each finger in a record. Throws Error with the cause.
RIDGEQ_API std::vector<MeasuredFinger> measure_record(Bytes record, const Options& options = {});

struct Summary {
  std::size_t files = 0;
  std::size_t unread = 0;
};

/// Writes to Inputs::output a CSV row for each finger, and one for each file that cannot be read, which `complain` also
/// hears of. A folder gives its .xyt files and its records. `threads` of 0 is every core.
RIDGEQ_API Summary write_features(const Inputs& inputs, const Options& options, int threads,
                                  const std::function<void(const std::string& message)>& complain);

}  // namespace ridgeq::templates
