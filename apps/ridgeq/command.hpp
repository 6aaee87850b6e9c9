#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <map>
#include <string>

namespace ridgeq::cli {

enum ExitStatus { kDone = 0, kInputNotRead = 1, kWrongUsage = 2, kBelowMinScore = 3 };

/// A subcommand. Each file of commands/ defines one at namespace scope, which adds it to the program.
struct Command {
  /// Does the work and returns the exit status. An exception is printed, with the status kWrongUsage.
  using Run = std::function<int()>;
  /// Declares the options and returns what runs once they are parsed. Only the chosen command's is called.
  using Declare = Run (*)(CLI::App& app);

  Command(const std::string& name, const char* summary, Declare declare) : summary(summary), declare(declare) {
    all().emplace(name, this);
  }

  static std::map<std::string, const Command*>& all() {
    static std::map<std::string, const Command*> commands;
    return commands;
  }

  const char* summary;
  Declare declare;
};

/// Ends a command's help with these lines for the shell. tests/cli/test_help.py tries them.
inline void add_examples(CLI::App& app, const std::vector<std::string>& lines) {
  app.footer("Examples:\n  " + CLI::detail::join(lines, "\n  "));
}

}  // namespace ridgeq::cli
