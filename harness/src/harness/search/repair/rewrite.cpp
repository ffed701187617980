// `repaired_script`: new counts and lines in a script's own text.

#include <algorithm>

#include "surefoot/harness/repair.hpp"

namespace surefoot {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::string with_count(std::string_view line, std::uint64_t ticks) {
  const std::size_t first = line.find_first_of(kDigits);
  const std::size_t end = std::min(line.find_first_not_of(kDigits, first), line.size());
  std::string count = std::to_string(ticks);
  std::string rest(line.substr(end));
  // A comment that was set off by several spaces stays in its column.
  if (const std::size_t gap = rest.find("  #"); gap != std::string::npos) {
    const std::size_t spaces = gap + 2 - (rest.find_last_not_of(' ', gap) + 1);
    const std::size_t room = spaces + (end - first);
    rest.replace(gap + 2 - spaces, spaces, std::max(room, count.size() + 2) - count.size(), ' ');
  }
  return std::string(line.substr(0, first)) + count + rest;
}

/// `holds` in place of `line`, which held `input`. Its own words and its comment are kept.
std::string rewritten(std::string_view line, const Input& input, std::span<const Hold> holds,
                      const Controls& controls) {
  const auto kept = std::ranges::find(holds, input, &Hold::input);
  if (kept != holds.end()) {
    return format_holds({holds.begin(), kept}, controls) + with_count(line, kept->ticks) + '\n' +
           format_holds({kept + 1, holds.end()}, controls);
  }
  const std::size_t comment = line.find('#');
  return (comment == std::string_view::npos ? "" : std::string(line.substr(comment)) + '\n') +
         format_holds(holds, controls);
}

}  // namespace

std::string repaired_script(const Script& script, const Repair& repair, const Controls& controls) {
  std::string result;
  std::string_view text = script.text;
  auto hold = script.holds.begin();
  std::uint64_t tick = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (hold == script.holds.end() || hold->line != number) {
      result.append(line) += '\n';
      continue;
    }
    const std::uint64_t first = repair.tick_for(tick);
    tick += hold->ticks;
    std::vector<Hold> holds;
    append_holds(holds, std::span(repair.inputs).subspan(first, repair.tick_for(tick) - first));
    result += rewritten(line, hold->input, holds, controls);
    ++hold;
  }
  if (!script.text.ends_with('\n') && !result.empty()) result.pop_back();
  return result;
}

}  // namespace surefoot
