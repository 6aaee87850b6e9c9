#include <fmt/core.h>

#include <memory>

#include "io/files.hpp"
#include "options.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::cli {
namespace {

struct ConvertArguments {
  std::string model;
  std::string edition;
  std::string output;
  ModelLabel label;
};

int convert(const ConvertArguments& options) {
  // The extension also keeps the forest file, which the information file names, from being overwritten.
  if (!options.output.ends_with(".rqm")) throw Error("give --out a name that ends in .rqm");
  refuse_to_overwrite(options.output, options.model);
  const Model model = Model::open(options.model, options.edition).with(options.label);
  const std::vector<std::uint8_t> bytes = model.to_bytes();
  write_file(options.output, bytes);
  fmt::print("Wrote {}: {} measures, {} KB\n", options.output, model.measures().size(), (bytes.size() + 999) / 1000);
  return kDone;
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<ConvertArguments>();
  app.add_option("MODEL", options->model,
                 "NFIQ 2's information file (.txt) or forest (.yaml), a model file, or a built-in name")
      ->required();
  app.add_option("-o,--out", options->output, "The compact file to write, NAME.rqm")->type_name("FILE")->required();
  app.add_option("--edition", options->edition,
                 "The NFIQ 2 release that the model was trained with, if it is not one of NIST's")
      ->type_name("2.2|2.3");
  add_named<Input>(app, "--input", options->label.input, "The kind of input that the model is for");
  add_label_options(app, options->label.version, options->label.threshold);
  add_examples(app, {"ridgeq convert nist_plain_tir-ink.txt --out nist.rqm",
                     "ridgeq convert nist_plain_tir-ink.txt --min-score 35 --out judging.rqm"});
  return [options] { return convert(*options); };
}

const Command kConvert("convert", "Convert an NFIQ 2 model to the compact format, which loads at once", declare);

}  // namespace
}  // namespace ridgeq::cli
