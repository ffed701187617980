// Reads the input as a script, and checks what it says against the built-in game. The files that
// it names are not opened.

#include "surefoot/replays/script.hpp"

#include <algorithm>

#include "fuzz/support.hpp"
#include "harness/run/compare/predicate.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::fuzz {
namespace {

constexpr const char* kPath = "run.inputs";

const std::vector<Field>& game_fields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> found;
    Fields names(found);
    BuiltinGame(default_setup()).observe(names);
    return found;
  }();
  return fields;
}

void check_round_trip(const Script& script, const GameInfo& game) {
  const Script again = parse_script(format_holds(script.holds, controls_of(game)), kPath, game);
  const auto same = [](const Hold& a, const Hold& b) {
    return a.ticks == b.ticks && a.input == b.input;
  };
  require(std::equal(script.holds.begin(), script.holds.end(), again.holds.begin(),
                     again.holds.end(), same),
          "printed input lines read back the same");
}

void try_script(std::string_view bytes) {
  const GameInfo& game = BuiltinGame::info();
  Script script;
  try {
    script = parse_script(decode_text(bytes, kPath), kPath, game);
  } catch (const Error&) {
    return;
  }
  check_round_trip(script, game);
  require(names_a_level(script.text) == !script.recipe.level.empty(),
          "a script is a test if and only if it has a level");
  try {
    for (const Expectation& expectation : script.expectations) {
      static_cast<void>(bind_condition(expectation, game_fields()));
    }
    for (const SearchExpectation& search : script.searches) {
      if (search.kind == SearchExpectation::Kind::kEscapable) continue;
      static_cast<void>(bind_condition(search.line, game_fields()));
    }
    const Params params = resolve_tuning(game, nullptr, {&script.recipe.settings, 1});
    check_script_length(script, kPath, tick_rate(game, params));
    static_cast<void>(format_script_header(script.recipe, kPath));
  } catch (const Error&) {
    return;
  }
}

}  // namespace
}  // namespace surefoot::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::try_script(surefoot::fuzz::bytes_of(data, size));
  return 0;
}
