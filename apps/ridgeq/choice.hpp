#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "command.hpp"

namespace ridgeq::cli {

template <typename T>
using Choices = std::vector<std::pair<std::string, std::type_identity_t<T>>>;

/// An option that takes one of a few words, in any letter case.
template <typename T>
CLI::Option* add_choice(CLI::App& app, const std::string& name, T& target, Choices<T> choices,
                        const std::string& help) {
  const std::string words = CLI::detail::join(
      choices, [](const auto& choice) { return choice.first; }, "|");
  const auto choose = [&target, name, words, choices](const std::string& given) {
    for (const auto& [word, value] : choices) {
      if (word != CLI::ignore_case(given)) continue;
      target = value;
      return;
    }
    throw CLI::ValidationError(name, "give one of " + words);
  };
  return app.add_option_function<std::string>(name, choose, help)->type_name(words);
}

/// An option that takes one of `others`, or of the names_of() an enumeration.
template <typename Enum, typename T>
CLI::Option* add_named(CLI::App& app, const std::string& name, T& target, const std::string& help,
                       Choices<T> others = {}) {
  for (int value = 0; const char* word : names_of(Enum{})) others.emplace_back(word, static_cast<Enum>(value++));
  return add_choice(app, name, target, others, help);
}

}  // namespace ridgeq::cli
