#pragma once

#include "methods/qmf/minutiae.hpp"
#include "ridgeq/templates.hpp"

namespace ridgeq::templates {

using measures::qmf::MinutiaPoint;

inline constexpr double kPpi = 500;
inline constexpr double kLeastPpi = 100;
inline constexpr double kMostPpi = 10000;
inline constexpr int kLastFingerPosition = 10;

struct StoredTemplate {
  std::optional<int> position;
  std::vector<MinutiaPoint> minutiae;
};

/// A single finger's position, or nothing.
inline std::optional<int> finger_position(int code) {
  return code >= 1 && code <= kLastFingerPosition ? std::optional(code) : std::nullopt;
}

/// From a record's pixels to those at 500 ppi. Throws Error for a resolution that cannot be right.
double scale_of(double pixels_a_centimetre, const Options& options);

// These throw Error or codecs::Failure with the cause.
StoredTemplate read_xyt(const std::string& path, const Options& options);
std::vector<StoredTemplate> read_minutiae_record(Bytes record, const Options& options);
std::vector<StoredTemplate> read_type_9(Bytes transaction, const Options& options);

}  // namespace ridgeq::templates
