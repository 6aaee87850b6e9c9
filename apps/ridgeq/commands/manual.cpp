// The man page and the shell completion, both from the options that the commands declare.

#include <fmt/format.h>

#include <memory>
#include <sstream>

#include "commands/nfiq2.hpp"
#include "io/files.hpp"
#include "options.hpp"

namespace ridgeq::cli {
namespace {

using CLI::detail::find_and_replace;

template <typename Describe>
std::string for_each_command(const Describe& describe) {
  std::string text;
  for (const auto& [name, command] : Command::all()) {
    CLI::App app(command->summary, name);
    const Command::Run keeps_options_alive = command->declare(app);
    text += describe(app);
  }
  return text;
}

std::vector<std::string> flags_of(const CLI::Option& option) {
  std::vector<std::string> flags;
  for (const std::string& name : option.get_snames()) flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) flags.push_back("--" + name);
  return flags;
}

// A choice has the type "a|b", or "TEXT:{a,b}" where CLI11 checks it. "NAME|FILE" is none.
std::string choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  const std::size_t open = type.find('{');
  if (open != std::string::npos) return find_and_replace(type.substr(open + 1, type.find('}') - open - 1), ",", "|");
  return type.find('|') != std::string::npos && type == CLI::detail::to_lower(type) ? type : "";
}

// Lines of text that stay text, whatever they start with.
std::string roff(const std::string& text, std::string_view between_lines = "") {
  std::istringstream lines(find_and_replace(find_and_replace(text, "\\", "\\e"), "-", "\\-"));
  std::string escaped;
  for (std::string line; std::getline(lines, line);) {
    escaped += fmt::format("{}\\&{}\n", escaped.empty() ? "" : between_lines, line);
  }
  return escaped;
}

std::string man_section(const CLI::App& app) {
  std::string text = fmt::format(".SS ridgeq {}\n{}", app.get_name(), roff(app.get_description() + "."));
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    std::string term = option->get_positional() ? option->get_name() : CLI::detail::join(flags_of(*option), ", ");
    if (option->nonpositional() && option->get_expected_max() > 0) {
      term += " " + (choices_of(*option).empty() ? option->get_type_name() : choices_of(*option));
    }
    std::string description = option->get_description();
    if (!option->get_default_str().empty()) description += " (default: " + option->get_default_str() + ")";
    text += fmt::format(".TP\n.B\n{}{}", roff(term), roff(description, ".br\n"));
  }
  return text + fmt::format(".PP\n.EX\n{}.EE\n", roff(app.get_footer()));
}

std::string man_page() {
  return fmt::format(R"(.TH RIDGEQ 1 "" "ridgeq {}"
.nh
.ad l
.SH NAME
ridgeq \- tell whether a fingerprint capture will match, why not, and what to do about it
.SH SYNOPSIS
.B ridgeq
.I COMMAND
.RI [ OPTION ]...
.RI [ PATH ]...
.SH COMMANDS
{}.SS ridgeq nfiq2
.EX
{}.EE
.SH EXIT STATUS
0: every input was read. 1: some input was not. 2: wrong usage. 3: a capture fell below \-\-min\-score.
.SH SEE ALSO
The manual in share/doc/ridgeq, starting with command\-line.md.
)",
                     RIDGEQ_VERSION, for_each_command(man_section), roff(nfiq2_usage()));
}

std::string completion_cases(const CLI::App& app) {
  std::string cases;
  std::string all_flags;
  for (const CLI::Option* option : app.get_options()) {
    const std::string choices = find_and_replace(choices_of(*option), "|", " ");
    for (const std::string& flag : flags_of(*option)) {
      all_flags += flag + " ";
      if (!choices.empty()) cases += fmt::format("    '{} {} '*) words='{}' ;;\n", app.get_name(), flag, choices);
    }
  }
  return cases + fmt::format("    '{} '*' -'*) words='{}' ;;\n", app.get_name(), all_flags);
}

// Where it has no word to offer, bash completes file names.
std::string bash_completion() {
  return fmt::format(R"sh(_ridgeq() {{
  local words=
  case "${{COMP_WORDS[1]}} $3 $2" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}nfiq2 --help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _ridgeq ridgeq
)sh",
                     for_each_command(completion_cases),
                     for_each_command([](const CLI::App& app) { return app.get_name() + " "; }));
}

Command::Run declare(CLI::App& app) {
  const auto output = std::make_shared<std::string>();
  const CLI::Option* completion =
      app.add_flag("--completion")->description("Print the completion script for bash instead");
  add_output_option(app, *output);
  add_examples(app, {"ridgeq manual | man -l -", "source <(ridgeq manual --completion)"});
  return [output, completion] {
    write_file(*output, *completion ? bash_completion() : man_page());
    return kDone;
  };
}

const Command kManual("manual", "Print the man page, or the shell completion", declare);

}  // namespace
}  // namespace ridgeq::cli
