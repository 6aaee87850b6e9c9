#pragma once

#include <string>
#include <vector>

#include "io/listing.hpp"
#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {

// Both read as they go, so memory does not grow with the number of files. `options` must outlive the source.

/// The files, then whatever the folders hold, in the system's order as with NIST's tool. Sub-folders are left out, but
/// for record stores that -r comes upon.
PathSource files_and_folders(const Options& options);

/// The lines of the lists.
PathSource listed_files(const Options& options);

bool is_folder(const std::string& path);
bool is_record_store(const std::string& path);

inline constexpr std::string_view kNoRecordStores =
    "record stores are not supported; extract the images with libbiomeval's `rstool dump`, and give that folder";

}  // namespace ridgeq::nfiq2
