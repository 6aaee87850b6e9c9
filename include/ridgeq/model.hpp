#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/error.hpp"
#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {

/// One input of a model, such as {"iso", "2.3", "FDA_Bin10_Mean"}.
struct MeasureName {
  std::string family;
  std::string edition;
  std::string name;

  bool operator==(const MeasureName&) const = default;
};

/// What a model says of its own use.
struct ModelLabel {
  std::optional<Input> input;                ///< What it is for. Empty: both kinds, or not known.
  std::string version;                       ///< Tells it from other models of its name.
  std::optional<int> threshold;              ///< The lowest score to accept.
  std::optional<Preparation> preparation{};  ///< Of the photos that it scores. Empty: the learned one.
};

/// Turns measures into a score. Immutable: copies are cheap, share one model, and may be used by any thread.
/// Whatever makes a model throws Error, with the cause, if it cannot be used.
class RIDGEQ_API Model {
 public:
  /// A built-in model if `name_or_path` is the name of one, else as from_file.
  static Model open(const std::string& name_or_path, std::string_view edition = {});

  static Model built_in(std::string_view name = "default");
  static std::vector<std::string> built_in_names();

  /// A compact model file, or NFIQ 2's information file or forest. `edition`, "2.2" or "2.3", says which ISO measures
  /// an NFIQ 2 model was trained on, where neither its hash nor an `Edition` key does.
  static Model from_file(const std::string& path, std::string_view edition = {});

  /// The bytes of a compact model file. They are not needed afterwards.
  static Model from_memory(Bytes file);

  /// The models that score each kind of input. Only `default` can be two; its other members are those for photos.
  [[nodiscard]] Model for_photos() const { return {photos_, photos_}; }
  [[nodiscard]] Model for_prints() const { return {prints_, prints_}; }

  [[nodiscard]] Model for_input(Input input) const { return input == Input::photo ? for_photos() : for_prints(); }

  /// A copy with those members of `label` that are not empty. Throws Error for values that make no sense.
  [[nodiscard]] Model with(const ModelLabel& label) const;

  /// The kind of input that it is for. Empty for both kinds, or where it does not say.
  [[nodiscard]] std::optional<Input> input() const;
  /// Never empty. NIST's models have "NFIQ 2.2" or "NFIQ 2.3".
  [[nodiscard]] const std::string& version() const;
  /// The lowest score to accept of this kind of input. Empty if it has none, or is for the other kind.
  [[nodiscard]] std::optional<int> threshold(Input input) const;
  /// How the photos that it scores become prints.
  [[nodiscard]] Preparation preparation() const;

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& description() const;
  [[nodiscard]] const std::vector<MeasureName>& measures() const;

  /// The unrounded prediction for one value of each of measures().
  [[nodiscard]] double predict(std::span<const double> values) const;

  /// The prediction as a whole number from 0 to 100.
  [[nodiscard]] int score(std::span<const double> values) const;

  /// The compact model file, with both models of `default`.
  [[nodiscard]] std::vector<std::uint8_t> to_bytes() const;

 private:
  struct Loaded;
  Model(std::shared_ptr<const Loaded> photos, std::shared_ptr<const Loaded> prints)
      : photos_(std::move(photos)), prints_(std::move(prints)) {}

  std::shared_ptr<const Loaded> photos_;
  std::shared_ptr<const Loaded> prints_;
};

}  // namespace ridgeq
