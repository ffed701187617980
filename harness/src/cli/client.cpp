#include <fmt/core.h>

#include <ostream>

#include "cli/commands.hpp"
#include "clients/lua.hpp"
#include "clients/python.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

std::string_view client_text(const std::string& language) {
  if (equal_ignoring_case(language, "python")) return kPythonClient;
  if (equal_ignoring_case(language, "lua")) return kLuaClient;
  throw Error("client", fmt::format("there is none for '{}'; name python or lua, or write one from "
                                    "docs/protocol.md",
                                    language));
}

/// Whether `text` is some version of `client`. All open with the same words, up to the language.
bool is_version_of(std::string_view text, std::string_view client) {
  constexpr std::string_view kWords = "Lets surefoot test a game in ";
  return text.starts_with(client.substr(0, client.find(kWords) + kWords.size()));
}

Exit write_client(const Arguments& arguments, Context& context) {
  const std::string_view client = client_text(arguments.text("LANGUAGE"));
  if (!arguments.has("--output")) {
    context.out << client;
    return Exit::kOk;
  }
  const std::string output = arguments.text("--output");
  if (std::error_code absent; std::filesystem::is_regular_file(output, absent)) {
    const std::string old = read_file(output);
    if (!old.empty() && !is_version_of(old, client)) {
      throw Error(output, "isn't this client, and would be lost; give -o another name");
    }
  }
  write_file(output, client);
  context.err << "Wrote " << output << '\n';
  return Exit::kOk;
}

}  // namespace

Command client_command() {
  return {.name = "client",
          .summary = "Write the file that connects a game in Python or Lua",
          .example = "client python -o surefoot.py",
          .options = {{"LANGUAGE", Arity::kRequired, "", "python or lua"},
                      output_option(Arity::kOptional, "FILE", "Write it here, and not to stdout")},
          .run = write_client,
          .plays_project = false};
}

}  // namespace surefoot
