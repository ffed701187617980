#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "harness/report/html/footage.hpp"

namespace surefoot::html {

/// Follows the figures of a game's drawings from one to the next. They carry no identity, so they
/// are matched by their order or, when one comes or goes, by nearness.
class Cast {
 public:
  void see(std::uint64_t tick, Drawing drawing);
  [[nodiscard]] std::vector<Actor> take_actors() { return std::move(actors_); }

 private:
  void recast(std::uint64_t tick, const std::vector<Figure>& figures);

  std::vector<Actor> actors_;
  /// For each figure of the last drawing, its index in `actors_`.
  std::vector<std::size_t> on_stage_;
};

}  // namespace surefoot::html
