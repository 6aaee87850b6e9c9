#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ridgeq/assess.hpp"

namespace ridgeq::batch {

/// Gives a capture's assessments. `earlier_fingers` is how many fingers the file's earlier captures had.
using CaptureJob = std::function<std::vector<Assessment>(const Capture& capture, int earlier_fingers)>;

/// Does `job` on each capture of a file, and numbers the fingers through. What cannot be read gets its reason.
std::vector<Assessment> for_each_capture(Bytes file, const AssessOptions& options, const CaptureJob& job);
std::vector<Assessment> for_each_capture(const std::string& path, const AssessOptions& options, const CaptureJob& job);

}  // namespace ridgeq::batch
