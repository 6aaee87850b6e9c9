#pragma once

#include "measures/qmf/minutiae.hpp"
#include "ridgeq/templates.hpp"

namespace ridgeq::templates {

using measures::qmf::MinutiaPoint;

inline constexpr double kPpi = 500;
inline constexpr double kLeastPpi = 100;
inline constexpr double kMostPpi = 10000;
inline constexpr std::string_view kRecordSignature{"FMR\0", 4};

struct Template {
  std::optional<int> position;
  std::vector<MinutiaPoint> minutiae;
};

// Both throw Error with the cause.

Template read_xyt(const std::string& path, const Options& options);
std::vector<Template> read_record(Bytes record, const Options& options);

}  // namespace ridgeq::templates
