// The core that every search is built on: one game, the means to go back in it, and a budget.
#pragma once

#include <span>

#include "harness/run/cursor.hpp"
#include "harness/search/budget.hpp"
#include "harness/search/goal.hpp"
#include "surefoot/replays/trace.hpp"

namespace surefoot {

/// It holds a session, so a game that isn't `independent` can have only one search at a time.
struct Search {
  /// Both must outlive the search.
  Search(const GameType& type, const Setup& played_setup, Budget::Limits limits = {})
      : game(type), setup(played_setup), cursor(game, setup), budget(cursor, std::move(limits)) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Goes to tick 0, and drops every mark.
  void rewind() { cursor.unwind_to(Cursor::kStart); }
  /// Plays `inputs` on a fresh game, which is how a result is confirmed. It drops every mark.
  [[nodiscard]] Trace play_afresh(std::span<const Input> inputs);

  const GameType& game;
  const Setup& setup;
  Cursor cursor;
  Budget budget;
};

}  // namespace surefoot
