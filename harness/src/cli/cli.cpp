#include "surefoot/cli/cli.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "cli/games.hpp"
#include "core/os/os.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/interrupt.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/replays/replay.hpp"

namespace surefoot {
namespace {

using Words = std::span<const std::string>;

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
bool is_repeatable(const Option& option) {
  return option.arity == Arity::kAny || option.arity == Arity::kOneOrMore;
}
bool is_required(const Option& option) {
  return option.arity == Arity::kRequired || option.arity == Arity::kOneOrMore;
}
bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }
bool looks_like_option(const std::string& word) { return word.size() > 1 && word.starts_with('-'); }

// In a subcommand, CLI11 gives meanings of its own to `++`, `[a,b]` and `--`. So such a word, and
// each one after `--`, reaches it behind a byte that no argument can hold.
constexpr char kEscape = '\0';
/// A hidden flag stands for `--`, so that `-o -- FILE` is refused as `-o --json` is.
constexpr const char* kDashes = "--end-of-options";

/// The last word comes first, as CLI11 takes them.
std::vector<std::string> escaped(Words words) {
  std::vector<std::string> result;
  const auto dashes = std::ranges::find(words, "--");
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool is_literal = word > dashes || *word == "++" || word->starts_with('[');
    result.push_back(word == dashes ? kDashes : is_literal ? kEscape + *word : *word);
  }
  std::ranges::reverse(result);
  return result;
}

std::string unescaped(const std::string& word) {
  return word.starts_with(kEscape) ? word.substr(1) : word;
}

/// What CLI11 calls the option. It allows fewer characters in a name than `Option` does.
std::string parser_name(const Option& option) {
  std::string name = option.name;
  std::ranges::replace_if(
      name, [](char c) { return std::strchr(" =:,{", c) != nullptr; }, '_');
  return name;
}

void add_option(CLI::App& parser, const Option& option) {
  const std::string names = parser_name(option) + "," + option.short_name;
  CLI::Option* added = option.arity == Arity::kFlag
                           ? parser.add_flag(names)->disable_flag_override()
                           : parser.add_option(names)->expected(1)->type_name(option.value_name);
  if (is_positional(option) && is_repeatable(option)) added->expected(1, -1)->allow_extra_args();
  added->description(option.help)->required(is_required(option))->take_all();
}

[[noreturn]] void refuse_unknown_option(const Command& command, const std::string& word) {
  std::vector<std::string> names{"--help"};
  for (const Option& option : command.options) {
    if (!is_positional(option)) names.push_back(option.name);
  }
  const std::string name = word.substr(0, word.find('='));
  throw Error(fmt::format("{} has no option {}; {}", command.name, name, suggest(name, names)));
}

/// Throws `Error` for an unknown option, and `CLI::ParseError` for other bad usage.
Arguments read_arguments(CLI::App& program, const Command& command, Words words) {
  try {
    program.parse(escaped(words));
  } catch (const CLI::RequiredError&) {
    // What is missing is reported below, unless a misspelt option explains it.
  }
  const CLI::App& parser = *program.get_subcommand(command.name);
  const auto refuse = [](const std::string& cause) { throw CLI::ValidationError(cause); };
  const std::vector<std::string> extras = parser.remaining();
  const auto typo = std::ranges::find_if(extras, looks_like_option);
  if (typo != extras.end()) refuse_unknown_option(command, *typo);
  if (!extras.empty()) refuse(fmt::format("'{}' is one argument too many", unescaped(extras[0])));

  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::results_t& given = parser.get_option(parser_name(option))->results();
    if (is_required(option) && given.empty()) {
      const std::string name = option.short_name.empty() ? option.name : option.short_name;
      refuse(fmt::format("{} is missing", trim(name + " " + option.value_name)));
    }
    for (const std::string& word : given) {
      if (looks_like_option(word) && is_positional(option)) refuse_unknown_option(command, word);
      const bool is_option = looks_like_option(word) && parser.get_option_no_throw(word) != nullptr;
      if (is_option || unescaped(word).empty()) refuse(option.name + " needs a value");
      std::vector<std::string>& values = arguments.values[option.name];
      if (!is_repeatable(option)) values.clear();
      values.push_back(unescaped(word));
    }
  }
  return arguments;
}

std::string overview(CLI::App& program) {
  program.get_formatter()->column_width(12);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND [OPTIONS]");
  program.footer(
      fmt::format("`{0} COMMAND --help` lists a command's options, and `{0} --version` the build.\n"
                  "Exit codes: 0 all is well, 1 the answer is no, 2 bad usage or bad input.",
                  program.get_name()));
  return program.help();
}

Exit dispatch(std::span<const Command> commands, Words words, Context& context) {
  if (!words.empty() && words[0] == "--version") {
    context.out << this_build() << '\n';
    return Exit::kOk;
  }
  CLI::App program("Records, replays and tests movement.", context.program);
  program.set_help_flag();
  program.allow_windows_style_options(false);
  program.require_subcommand(1)->allow_extras()->group("Commands");
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (std::ranges::count(names, command.name) > 0) continue;
    names.push_back(command.name);
    program.add_subcommand(command.name, fmt::format("{}\n  $ {} {}", command.summary,
                                                     context.program, command.example));
  }

  const bool starts_with_help = !words.empty() && (words[0] == "help" || asks_for_help(words[0]));
  if (starts_with_help) words = words.subspan(1);
  if (words.empty()) {
    (starts_with_help ? context.out : context.err) << overview(program);
    return starts_with_help ? Exit::kOk : Exit::kBadInput;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) {
    throw Error(fmt::format("unknown command '{}'; {}", words[0], suggest(words[0], names)));
  }
  CLI::App& parser = *program.get_subcommand(command->name);
  for (const Option& option : command->options) add_option(parser, option);
  // Help wins even where an option would take `--help` for its value.
  if (starts_with_help ||
      std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    context.out << parser.help(context.program);
    return Exit::kOk;
  }
  parser.add_flag(kDashes);
  try {
    return run_on_its_game(*command, read_arguments(program, *command, words), context);
  } catch (const CLI::ParseError& error) {
    throw Error(command->name, fmt::format("{}; for example: {} {}", error.what(), context.program,
                                           command->example));
  }
}

/// Turns whatever `action` throws into one message and exit code 2.
template <class Action>
int reporting_errors(std::ostream& err, Action action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    err << "error: out of memory\n";
  } catch (const std::exception& error) {
    err << "error: " << error.what() << '\n';
  } catch (...) {
    err << "error: the game threw something that is not a std::exception\n";
  }
  return static_cast<int>(Exit::kBadInput);
}

bool wants_colour() { return os::is_terminal(stdout) && os::variable("NO_COLOR").empty(); }

std::string program_name(const std::filesystem::path& file) {
  return (extension_of(file) == ".exe" ? file.stem() : file.filename()).string();
}

}  // namespace

int run_command_line(std::span<const Command> commands, std::span<const std::string> words,
                     Context& context) {
  return reporting_errors(context.err, [&] {
    const Exit exit = dispatch(commands, words, context);
    if (!context.out.flush()) {
      throw Error("stdout", "can't be written; check where it leads, and the free space");
    }
    return static_cast<int>(exit);
  });
}

int run_program(GameType (*make_game)(), std::span<const Command> commands, int argc, char** argv) {
  os::prepare_program();
  clean_up_on_interrupt();
  return reporting_errors(std::cerr, [&] {
    const GameType game = make_game();
    const std::vector<std::string> words = os::arguments(argc, argv);
    const std::string program = words.empty() ? game.info.name : program_name(words.front());
    Context context{game, program, std::cout, std::cerr, wants_colour(), os::is_terminal(stderr)};
    return run_command_line(commands, std::span(words).subspan(words.empty() ? 0 : 1), context);
  });
}

}  // namespace surefoot
