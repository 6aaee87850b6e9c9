#include <fmt/format.h>

#include "io/listing.hpp"
#include "io/parallel.hpp"
#include "io/paths.hpp"
#include "io/text.hpp"
#include "measures/qmf/qmf.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxRecordBytes = std::uintmax_t{16} << 20;

void check(const Options& options) {
  if (options.ppi && !(*options.ppi >= kLeastPpi && *options.ppi <= kMostPpi)) {
    throw Error(fmt::format("give a resolution from {} to {} ppi", kLeastPpi, kMostPpi));
  }
}

bool is_record(const fs::path& path) { return io::start_of(path, kRecordSignature.size()) == kRecordSignature; }

bool is_template(const fs::path& path) {
  return io::lower_case(path.extension().native()) == ".xyt" || is_record(path);
}

Finger measured(const Template& finger) { return {finger.position, measures::qmf::minutiae_features(finger.minutiae)}; }

std::string rows_of(const std::string& path, const std::vector<Finger>& fingers) {
  std::string rows;
  for (int number = 1; const auto& [position, features] : fingers) {
    rows += fmt::format("{},{},{},ok,,{:.9g}\n", io::csv_field(path), number++,
                        position ? fmt::to_string(*position) : "", fmt::join(features, ","));
  }
  return rows;
}

}  // namespace

std::span<const std::string_view, kFeatures> feature_names() {
  return std::span(measures::qmf::kNames).subspan<measures::qmf::kFirstOfMinutiae, kFeatures>();
}

std::vector<Finger> measure_record(Bytes record, const Options& options) {
  check(options);
  std::vector<Finger> fingers;
  for (const Template& finger : read_record(record, options)) fingers.push_back(measured(finger));
  return fingers;
}

std::vector<Finger> measure_file(const std::string& path, const Options& options) {
  check(options);
  if (!is_record(path)) return {measured(read_xyt(path, options))};
  try {
    return measure_record(read_file(path, kMaxRecordBytes), options);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", io::printable(path), error.what()));
  }
}

Summary write_features(const Inputs& inputs, const Options& options, int threads, OutputFile& csv,
                       const std::function<void(const std::string&)>& complain) {
  check(options);
  const PathSource next_path = io::list_files_where(inputs, is_template);
  csv.write(fmt::format("file,finger,position,status,message,{}\n", fmt::join(feature_names(), ",")));
  Summary summary;
  io::run_in_order(threads, [&]() -> io::Task {
    const std::optional<std::string> path = next_path();
    if (!path) return {};
    ++summary.files;
    return [&, path = *path]() -> io::Finish {
      try {
        return [&csv, rows = rows_of(path, measure_file(path, options))] { csv.write(rows); };
      } catch (const Error& error) {
        return [&, path, message = std::string(error.what())] {
          csv.write(fmt::format("{},,,unreadable,{}{}\n", io::csv_field(path), io::csv_field(message),
                                std::string(kFeatures, ',')));
          ++summary.unread;
          complain(message);
        };
      }
    };
  });
  return summary;
}

}  // namespace ridgeq::templates
