// fuzz_seeds DIR: writes the seeds, into DIR/TARGET/EXTENSION.
#include <fstream>

#include "codecs/containers.hpp"
#include "model/forests.hpp"
#include "qmf/records.hpp"

int main(int count, char** arguments) {
  namespace fs = std::filesystem;
  if (count != 2) return 2;
  const auto place = [&](const fs::path& name) {
    std::string kind = name.extension().string().substr(1);
    if (kind.starts_with('p') && kind.ends_with('m')) kind = "pnm";
    if (kind == "j2k") kind = "jp2";
    const fs::path folder = fs::path(arguments[1]) / "decode" / kind;
    fs::create_directories(folder);
    return folder / name;
  };
  for (const auto& files : {ridgeq::test::generated_files(), ridgeq::test::container_files()}) {
    for (const auto& [name, file] : files)
      std::ofstream(place(name), std::ios::binary) << ridgeq::codecs::as_text(file);
  }
  for (const auto& entry : fs::directory_iterator(ridgeq::test::kSamples)) {
    if (entry.path().extension() == ".sh") continue;
    fs::copy_file(entry.path(), place(entry.path().filename()), fs::copy_options::overwrite_existing);
  }

  const fs::path templates = fs::path(arguments[1]) / "template";
  for (const char* kind : {"xyt", "fmr", "type9"}) fs::create_directories(templates / kind);
  std::ofstream(templates / "xyt" / "finger.xyt") << ridgeq::test::xyt_text();
  std::ofstream(templates / "type9" / "blocks.an2", std::ios::binary)
      << ridgeq::codecs::as_text(ridgeq::test::type_9_transaction());
  std::ofstream(templates / "fmr" / "card", std::ios::binary)
      << ridgeq::codecs::as_text(ridgeq::test::piv_object(ridgeq::test::ansi_2009_record(3)));
  std::ofstream(templates / "fmr" / "2007", std::ios::binary)
      << ridgeq::codecs::as_text(ridgeq::test::ansi_2009_record(2));
  using enum ridgeq::test::RecordKind;
  for (const auto kind : {iso_2005, iso_2011, ansi_2004}) {
    std::ofstream(templates / "fmr" / std::to_string(static_cast<int>(kind)), std::ios::binary)
        << ridgeq::codecs::as_text(minutiae_record(kind));
  }

  const auto folder = [&](const char* name) {
    fs::create_directories(fs::path(arguments[1]) / name);
    return fs::path(arguments[1]) / name;
  };
  const fs::path source = RIDGEQ_SOURCE_DIR;
  for (const char* model :
       {"tests/model/format-1", "models/default-photo", "models/qmf", "models/sharpness", "models/brisque"}) {
    const fs::path file = (source / model).concat(".rqm");
    fs::copy_file(file, folder("model/rqm") / file.filename(), fs::copy_options::overwrite_existing);
  }
  std::ofstream(folder("model/yaml") / "new") << ridgeq::test::kNewLayout;
  std::ofstream(folder("model/yaml") / "old") << ridgeq::test::kOldLayout;
  for (const auto& [colour, bytes] : {std::pair("mono", 15), {"420jpeg", 27}, {"422", 33}, {"444", 45}}) {
    std::ofstream(folder("video/y4m") / colour) << "YUV4MPEG2 W5 H3 C" << colour << "\nFRAME\n"
                                                << std::string(bytes, 'x');
  }
}
