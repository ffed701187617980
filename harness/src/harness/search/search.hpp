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
  Search(const GameType& type, const Setup& played_setup, const Budget::Limits& limits = {})
      : game(type), setup(played_setup), cursor(game, setup), budget(cursor, limits) {
    cursor.cap_snapshots(limits.bytes);
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Goes to tick 0, and drops every mark.
  void rewind() { cursor.unwind_to(Cursor::kStart); }
  /// Goes to tick 0 in a fresh game, and in a new process if the game has one.
  void renew() { cursor.renew(setup, cursor.prefix()); }
  /// Plays a whole run on such a game, which is how a result is confirmed. It drops every mark.
  [[nodiscard]] Trace play_afresh(std::span<const Input> inputs);

  const GameType& game;
  const Setup& setup;
  Cursor cursor;
  Budget budget;
};

/// For a route that a search found, and that a fresh game doesn't repeat.
[[nodiscard]] Error unrepeatable_route(const GameInfo& game);

}  // namespace surefoot
