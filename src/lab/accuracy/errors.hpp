#pragma once

#include <filesystem>
#include <map>

#include "ridgeq/lab/accuracy.hpp"

namespace ridgeq::evaluate {

// Each adds a row to `accuracy` for each table or folder of `options`.

void judge_minutiae(const std::filesystem::path& true_table, const TruthOptions& options, Accuracy& accuracy);

/// `residue` need not exist.
void judge_masks(const std::filesystem::path& true_masks, const std::filesystem::path& residue,
                 const TruthOptions& options, Accuracy& accuracy);

/// The name by which `path` joins, after noting it in `paths`. Throws Error if another path there has the same.
std::string joining_name(std::string_view path, std::map<std::string, std::string>& paths);

}  // namespace ridgeq::evaluate
