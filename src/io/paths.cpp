#include "io/paths.hpp"

#include <fmt/core.h>

#include <fstream>

#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {
namespace {

const char* remedy_for(std::error_code error) {
  switch (error.value()) {
    case ENOENT:
    case ENOTDIR:
    case ELOOP:
    case ENAMETOOLONG:
      return "check the path";
    case EACCES:
    case EPERM:
    case EROFS:
      return "check the permissions";
    case EISDIR:
      return "name a file";
    case EEXIST:
      return "choose another name";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "make room, or write elsewhere";
    default:
      return "fix that, and try again";
  }
}

}  // namespace

std::string cause_and_remedy(std::error_code error) {
  return fmt::format("{}; {}", error.message(), remedy_for(error));
}

bool make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  const bool made = std::filesystem::create_directories(folder, error);
  if (!error) return made;
  throw Error(fmt::format("cannot create the folder {}: {}", printable(folder.string()), cause_and_remedy(error)));
}

std::string start_of(const std::filesystem::path& file, std::size_t count) {
  std::error_code absent;
  if (!is_regular_file(file, absent)) return {};
  std::string start(count, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return start;
}

}  // namespace ridgeq::io
