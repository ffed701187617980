#include "surefoot/cli/cli.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "core/os/os.hpp"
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

/// As a usage line shows it: `-o FILE`, `[PATH...]`.
std::string usage_of(const Option& option) {
  std::string text = option.short_name.empty() ? option.name : option.short_name;
  if (!is_positional(option) && option.arity != Arity::kFlag) text += " " + option.value_name;
  if (is_repeatable(option)) text += "...";
  return is_required(option) ? text : "[" + text + "]";
}

void print_commands(std::span<const Command> commands, const Context& context, std::ostream& out) {
  out << fmt::format("Records, replays and tests movement.\n\nUsage: {} COMMAND [OPTIONS]\n\n",
                     context.program);
  for (const Command& command : commands) {
    out << fmt::format("  {:<9} {}\n  {:<9}   $ {} {}\n", command.name, command.summary, "",
                       context.program, command.example);
  }
  out << fmt::format(
      "\n`{0} COMMAND --help` lists a command's options, and `{0} --version` the build.\n"
      "Exit codes: 0 all is well, 1 the answer is no, 2 bad usage or bad input.\n",
      context.program);
}

void print_help(const Command& command, Context& context) {
  std::string usage = context.program + " " + command.name;
  std::string table;
  for (const Option& option : command.options) {
    if (is_positional(option) || is_required(option)) usage += " " + usage_of(option);
    const std::string alias = option.short_name.empty() ? "" : option.short_name + ", ";
    const std::string value = is_positional(option) ? "" : option.value_name;
    table += fmt::format("  {:<26} {}\n", alias + option.name + " " + value, option.help);
  }
  context.out << fmt::format("{}\n\nUsage: {} [OPTIONS]\n\n{}\nExample:\n  {} {}\n",
                             command.summary, usage, table, context.program, command.example);
}

const Command& command_named(std::span<const Command> commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw Error(fmt::format("unknown command '{}'; {}", name, suggest(name, names)));
}

/// Reads one command's words. CLI11 finds the options; positional arguments are handed out here,
/// because CLI11 would read a path such as `[old]` as a list.
class ArgumentReader {
 public:
  ArgumentReader(const Command& command, const std::string& program)
      : command_(command), program_(program) {}

  Arguments read(Words options, Words after_dashes) {
    std::vector<std::string> rest = read_options(options);
    for (const std::string& word : rest) {
      if (word.size() > 1 && word.starts_with('-')) refuse_unknown_option(word);
    }
    rest.insert(rest.end(), after_dashes.begin(), after_dashes.end());
    read_positionals(rest);
    for (const Option& option : command_.options) check_given(option);
    return arguments_;
  }

 private:
  /// Returns the words that no option took.
  std::vector<std::string> read_options(Words words) {
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    for (const Option& option : command_.options) {
      if (is_positional(option)) continue;
      const std::string names = option.name + "," + option.short_name;
      CLI::Option* added = option.arity == Arity::kFlag
                               ? parser.add_flag(names)->disable_flag_override()
                               : parser.add_option(names)->expected(1)->type_name("value");
      added->take_all()->each([this, &option](const std::string& value) { keep(option, value); });
    }
    try {
      parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      refuse(error.what());
    }
    return parser.remaining();
  }

  void keep(const Option& option, const std::string& value) {
    std::vector<std::string>& values = arguments_.values[option.name];
    if (!is_repeatable(option)) values.clear();
    values.push_back(value);
  }

  void read_positionals(Words words) {
    for (const Option& option : command_.options) {
      if (!is_positional(option) || words.empty()) continue;
      const std::size_t count = is_repeatable(option) ? words.size() : 1;
      for (const std::string& word : words.first(count)) keep(option, word);
      words = words.subspan(count);
    }
    if (!words.empty()) refuse(fmt::format("'{}' is one argument too many", words.front()));
  }

  void check_given(const Option& option) const {
    if (is_required(option) && !arguments_.has(option.name)) {
      refuse(fmt::format("{} is missing", usage_of(option)));
    }
    for (const std::string& value : arguments_.list(option.name)) {
      const auto is_value = [&](const Option& other) {
        return !is_positional(other) && (other.name == value || other.short_name == value);
      };
      const bool took_option =
          !is_positional(option) &&
          std::any_of(command_.options.begin(), command_.options.end(), is_value);
      if (value.empty() || took_option) refuse(fmt::format("{} needs a value", option.name));
    }
  }

  [[noreturn]] void refuse_unknown_option(const std::string& word) const {
    std::vector<std::string> names{"--help"};
    for (const Option& option : command_.options) {
      if (!is_positional(option)) names.push_back(option.name);
    }
    const std::string name = word.substr(0, word.find('='));
    throw Error(fmt::format("{} has no option {}; {}", command_.name, name, suggest(name, names)));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(command_.name,
                fmt::format("{}; for example: {} {}", cause, program_, command_.example));
  }

  const Command& command_;
  const std::string& program_;
  Arguments arguments_;
};

Exit run_command(const Command& command, Words words, Context& context) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (std::any_of(words.begin(), dashes, asks_for_help)) {
    print_help(command, context);
    return Exit::kOk;
  }
  const Words after_dashes(dashes == words.end() ? dashes : dashes + 1, words.end());
  ArgumentReader reader(command, context.program);
  return command.run(reader.read({words.begin(), dashes}, after_dashes), context);
}

Exit dispatch(std::span<const Command> commands, Words words, Context& context) {
  if (words.empty()) {
    print_commands(commands, context, context.err);
    return Exit::kBadInput;
  }
  if (words[0] == "--version") {
    context.out << this_build() << '\n';
  } else if (words[0] != "help" && !asks_for_help(words[0])) {
    return run_command(command_named(commands, words[0]), words.subspan(1), context);
  } else if (words.size() == 1) {
    print_commands(commands, context, context.out);
  } else {
    print_help(command_named(commands, words[1]), context);
  }
  return Exit::kOk;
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

bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return os::is_terminal(stdout) && (no_colour == nullptr || *no_colour == '\0');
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
  os::survive_file_size_limit();
  clean_up_on_interrupt();
  return reporting_errors(std::cerr, [&] {
    const GameType game = make_game();
    const std::string program =
        argc > 0 ? std::filesystem::path(argv[0]).filename().string() : game.info.name;
    Context context{game, program, std::cout, std::cerr, wants_colour(), os::is_terminal(stderr)};
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    return run_command_line(commands, words, context);
  });
}

}  // namespace surefoot
