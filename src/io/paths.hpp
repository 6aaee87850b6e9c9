#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace ridgeq::io {

/// The system's words for why a file cannot be used, and what to do about it.
std::string cause_and_remedy(std::error_code error);

/// Makes a folder and those above it. False if it was there already. Throws Error with the cause.
bool make_folder(const std::filesystem::path& folder);

/// A file's first bytes, at most `count`. None of anything but a plain file, since a pipe can be read only once.
std::string start_of(const std::filesystem::path& file, std::size_t count);

}  // namespace ridgeq::io
