#include <fmt/format.h>

#include "codecs/records/containers.hpp"
#include "codecs/records/transaction.hpp"
#include "io/files.hpp"
#include "io/listing.hpp"
#include "io/parallel.hpp"
#include "io/paths.hpp"
#include "io/text.hpp"
#include "methods/qmf/qmf.hpp"
#include "templates/formats.hpp"

namespace ridgeq::templates {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxRecordBytes = std::uintmax_t{16} << 20;
constexpr std::size_t kTellingBytes = 1024;

void check(const Options& options) {
  if (options.ppi && !(*options.ppi >= kLeastPpi && *options.ppi <= kMostPpi)) {
    throw Error(fmt::format("give a resolution from {} to {} ppi", kLeastPpi, kMostPpi));
  }
}

enum class FileKind : std::uint8_t { other, record, container };

FileKind kind_of(const fs::path& path) {
  const std::string text = io::start_of(path, kTellingBytes);
  const Bytes start(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  if (codecs::is_minutiae_record(start)) return FileKind::record;
  try {
    const bool known = codecs::is_ansi_nist(start) || codecs::for_each_finger_block(start, [](const auto&) {});
    return known ? FileKind::container : FileKind::other;
  } catch (const std::runtime_error&) {
    return FileKind::container;  // Its start alone is cut off.
  }
}

std::vector<StoredTemplate> templates_in(Bytes file, const Options& options) try {
  if (file.size() < 4) codecs::cut_off();
  if (codecs::is_minutiae_record(file)) return read_minutiae_record(file, options);
  if (codecs::is_ansi_nist(file)) return read_type_9(file, options);
  std::vector<StoredTemplate> fingers;
  const bool is_container = codecs::for_each_finger_block(file, [&](const codecs::DataBlock& block) {
    if (!codecs::is_minutiae_record(block.data)) return;
    for (StoredTemplate& finger : read_minutiae_record(block.data, options)) {
      if (!finger.position) finger.position = block.position;
      fingers.push_back(std::move(finger));
    }
  });
  if (!is_container)
    throw Error("this is no finger minutiae record; give one of ISO/IEC 19794-2 or INCITS 378, or an .xyt file");
  return fingers;
} catch (const codecs::Failure& failure) {
  throw Error(failure.what());
}

/// A folder's transactions and containers may hold images alone, and are then no templates.
bool is_template(const fs::path& path) try {
  if (lower_case(path.extension().native()) == ".xyt") return true;
  const FileKind kind = kind_of(path);
  return kind == FileKind::record || (kind == FileKind::container && !templates_in(read_file(path), {}).empty());
} catch (const Error&) {
  return true;  // Its row will give the cause.
}

MeasuredFinger measured(const StoredTemplate& finger) {
  return {finger.position, measures::qmf::minutiae_features(finger.minutiae)};
}

std::string rows_of(const std::string& path, const std::vector<MeasuredFinger>& fingers) {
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

std::vector<MeasuredFinger> measure_record(Bytes record, const Options& options) {
  check(options);
  std::vector<MeasuredFinger> fingers;
  for (const StoredTemplate& finger : templates_in(record, options)) fingers.push_back(measured(finger));
  if (fingers.empty()) throw Error("the record holds no finger's minutiae; export it again, with them");
  return fingers;
}

std::vector<MeasuredFinger> measure_file(const std::string& path, const Options& options) {
  check(options);
  const FileKind kind = kind_of(path);
  if (kind == FileKind::other) return {measured(read_xyt(path, options))};
  try {
    return measure_record(read_file(path, kind == FileKind::record ? kMaxRecordBytes : kMaxFileBytes), options);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", printable(path), error.what()));
  }
}

Summary write_features(const Inputs& inputs, const Options& options, int threads,
                       const std::function<void(const std::string& message)>& complain) {
  OutputFile csv(inputs.output);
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
  csv.commit();
  return summary;
}

}  // namespace ridgeq::templates
