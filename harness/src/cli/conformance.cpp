#include "harness/suite/conformance/conformance.hpp"

#include <set>

#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "harness/report/conformance_report.hpp"

namespace surefoot {
namespace {

Exit run_conformance(const Arguments& arguments, Context& context) {
  std::set<std::string> warnings;
  const auto results = conformance::check_client(
      arguments.has("DIR") ? arguments.text("DIR") : ".", arguments.text("--level"),
      [&](const std::string& warning) { warnings.insert(warning); });
  const bool as_json = arguments.has("--json");
  print_inert(context, as_json ? conformance_json(results) : conformance_text(results),
              {warnings.begin(), warnings.end()}, "", as_json);
  return conformance::conforms(results) ? Exit::kOk : Exit::kNo;
}

}  // namespace

Command conformance_command() {
  return {
      .name = "conformance",
      .summary = "Check that a game's program speaks the protocol",
      .example = "conformance my_game --level my_game/one.txt",
      .options = {{"DIR", Arity::kOptional, "",
                   "The folder of surefoot.toml; by default, this one"},
                  {"--level", Arity::kOptional, "LEVEL", "Play this level, if the game needs one"},
                  json_option()},
      .run = run_conformance,
      .plays_project = false};
}

}  // namespace surefoot
