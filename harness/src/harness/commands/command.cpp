#include "surefoot/harness/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "surefoot/core/text.hpp"

namespace surefoot {

bool Arguments::has(std::string_view name) const { return values.find(name) != values.end(); }

std::string Arguments::text(std::string_view name) const {
  const std::vector<std::string> given = list(name);
  return given.empty() ? "" : given.back();
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::uint64_t> Arguments::count(std::string_view name, std::uint64_t min,
                                              std::uint64_t max) const {
  if (!has(name)) return std::nullopt;
  const std::string place(name);
  const std::uint64_t number = parse_count(text(name), place);
  if (number < min || number > max) {
    throw Error(place, fmt::format("can't be {}; it must be {} to {}", number, min, max));
  }
  return number;
}

std::vector<Option> with_overrides(std::vector<Option> options) {
  const std::vector<Option> overrides{
      {"--tuning", Arity::kAny, "PRESET|FILE", "Start from this tuning"},
      {"--set", Arity::kAny, "KEY=VALUE", "Override one tuning key; repeatable"},
      {"--spawn", Arity::kOptional, "X,Y", "Start with the feet here"},
      {"--goal", Arity::kOptional, "X,Y,W,H", "Finish in this rectangle"},
      {"--seed", Arity::kOptional, "N", "Seed the game's random numbers"},
  };
  for (const Option& shared : overrides) {
    const auto same = [&](const Option& own) { return own.name == shared.name; };
    if (std::none_of(options.begin(), options.end(), same)) options.push_back(shared);
  }
  return options;
}

Recipe read_overrides(const Arguments& arguments) {
  Recipe overrides{.tuning = arguments.text("--tuning"),
                   .seed = arguments.count("--seed", 0, UINT64_MAX),
                   .tuning_place = "--tuning"};
  for (const std::string& text : arguments.list("--set")) {
    overrides.settings.push_back(parse_setting(text, "--set"));
  }
  if (arguments.has("--spawn")) overrides.spawn = parse_point(arguments.text("--spawn"), "--spawn");
  if (arguments.has("--goal")) overrides.goal = parse_rect(arguments.text("--goal"), "--goal");
  return overrides;
}

Option json_option() { return {"--json", Arity::kFlag, "", "Print one JSON document"}; }

Option output_option(Arity arity, std::string value_name, std::string help) {
  return {"--output", arity, std::move(value_name), std::move(help), "-o"};
}

void print_warnings(Context& context, const Warnings& warnings) {
  for (const std::string& warning : warnings) context.err << "warning: " << warning << '\n';
}

}  // namespace surefoot
