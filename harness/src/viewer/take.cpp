#include "viewer/take.hpp"

#include <utility>

#include "viewer/figures.hpp"

namespace surefoot::viewer {
namespace {

std::vector<double> present_row(const Instance& game) {
  std::vector<double> row(game.fields().size());
  game.observe(row);
  return row;
}

}  // namespace

Take::Take(Instance& game, const ReplayHeader& header, const std::filesystem::path& output,
           std::span<const Binding> bindings, Time start)
    : game_(game),
      row_(present_row(game)),
      journal_(output, header, game.fields(), row_),
      clock_(header.tick_rate, start),
      keys_(bindings),
      max_ticks_(max_ticks(header.tick_rate)) {
  game_.draw(after_);
  before_ = after_;
}

void Take::advance(std::span<const KeyEvent> events, Time now) {
  for (const KeyEvent& event : events) keys_.push(event);
  while (!full()) {
    const std::optional<Time> tick_end = clock_.take_tick(now);
    if (!tick_end) break;
    tick(keys_.take(*tick_end));
  }
}

void Take::tick(Input input) {
  game_.run({&input, 1}, row_);
  journal_.append(input, row_);
  ++ticks_;
  before_ = std::exchange(after_, {});
  game_.draw(after_);
}

Drawing Take::picture(Time now) const { return blend(before_, after_, clock_.fraction(now)); }

bool Take::flag(std::string_view field) const {
  const std::optional<std::size_t> column = find_column(game_.fields(), field);
  return column && row_[*column] != 0;
}

}  // namespace surefoot::viewer
