#include "nfiq2/forest/nist_model.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <sstream>

#include "io/paths.hpp"
#include "io/text.hpp"
#include "nfiq2/forest/opencv_forest.hpp"
#include "nfiq2/measures/column_names.hpp"

namespace ridgeq::model {
namespace {

namespace fs = std::filesystem;

/// An information file's values, by their keys in lower case.
using Information = std::map<std::string, std::string>;

constexpr std::size_t kMaxInformationBytes = std::size_t{1} << 16;

std::string_view edition_of_hash(std::string_view md5) {
  if (md5 == "b4a1e7586b3be906f9770e4b77768038") return "2.3";
  if (md5 == "ccd75820b48c19f1645ef5e9c481c592") return "2.2";
  return {};
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\f\v";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(kSpace) + 1 - first));
}

Information read_information(Bytes bytes) {
  std::string text(bytes.begin(), bytes.end());
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  Information information;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    const std::string value = trimmed(line.substr(equals + 1));
    if (!value.empty()) information[lower_case(trimmed(line.substr(0, equals)))] = value;
  }
  return information;
}

std::string settle_edition(std::string_view md5, std::string_view stated, std::string_view asked) {
  std::string_view edition = edition_of_hash(md5);
  for (const std::string_view claim : {stated, asked}) {
    if (!edition.empty()) check_edition(claim, edition);
    if (!claim.empty()) edition = claim;
  }
  if (edition.empty()) {
    throw Error(
        "its edition is unknown, and the wrong edition's measures would give wrong scores without a sign. Give "
        "--edition 2.2 or --edition 2.3, for the NFIQ 2 release that it was trained with, or add a line such as "
        "\"Edition = 2.2\" to its information file");
  }
  if (edition != "2.2" && edition != "2.3") {
    throw Error(fmt::format("the edition must be 2.2 or 2.3, not \"{}\"", printable(edition)));
  }
  return std::string(edition);
}

ModelFile convert(const fs::path& forest_path, Information information, std::string_view asked_edition) {
  const std::string stated_hash = lower_case(information["hash"]);
  auto [forest, md5] = read_opencv_forest(forest_path, kNistMeasures.size(), stated_hash);
  const std::string edition = settle_edition(md5, information["edition"], asked_edition);
  forest.result = edition == "2.2" ? Forest::Aggregate::sum : Forest::Aggregate::percent;

  ModelFile file;
  file.name = information["name"].empty() ? forest_path.stem().string() : information["name"];
  file.description = information["description"];
  for (const std::string_view name : kNistMeasures) file.measures.push_back({"iso", edition, std::string(name)});
  // Others' forests in this format may be for photos, as that of MCLFIQ's authors is.
  if (!edition_of_hash(md5).empty()) file.label = {Input::print, "NFIQ " + edition, {}};
  file.kind = kForestKind;
  file.parameters = pack_forest(forest, file.measures.size());
  return file;
}

}  // namespace

bool is_nist_information(Bytes file) {
  const Information values = file.size() <= kMaxInformationBytes ? read_information(file) : Information();
  return values.contains("path") || values.contains("hash");
}

ModelFile read_nist_model(const std::string& path, Bytes information, std::string_view edition) {
  if (!is_nist_information(information)) {
    throw Error("it is neither a ridgeq model (.rqm) nor an NFIQ 2 model's information file (.txt); give one of those");
  }
  Information values = read_information(information);
  if (!values.contains("path")) throw Error("it needs a line \"Path = \" that names the forest file");
  if (!values.contains("hash")) throw Error("it needs a line \"Hash = \" with the forest file's MD5");
  return convert(fs::path(path).parent_path() / values["path"], values, edition);
}

bool is_nist_forest(const std::string& path) { return io::start_of(path, 5) == "%YAML"; }

ModelFile read_nist_forest(const std::string& path, std::string_view edition) { return convert(path, {}, edition); }

}  // namespace ridgeq::model
