#include "content/roles/spawn.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "content/roles/motion.hpp"
#include "sim/level/shape.hpp"

namespace surefoot {
namespace {

// The default body, less half a pixel all round, so that it fits a gap of its own size.
constexpr Rect kSpawnedBody{-7.5, -31.5, 7.5, -0.5};
// The part that bodies of all sizes share.
constexpr Rect kFeet{-0.5, -1.5, 0.5, -0.5};
// A spawn on a slope or against a wall is pushed out by up to this many pixels, and no one minds.
constexpr int kHarmlessPush = 12;

// What a player's start may say of itself. Any other property may say what it spawns.
constexpr std::array<std::string_view, 7> kStartKeys{"facing", "direction", "dir",    "flip",
                                                     "flipx",  "id",        "default"};

// `makes=enemy` and `enemy=bat` do; `coins=3` may be what the player starts with.
bool names_spawned_thing(const Labels& labels) {
  return std::any_of(labels.properties.begin(), labels.properties.end(), [](const auto& property) {
    const auto& [name, value] = property;
    const bool is_set = !value.empty() && !number_in(value) && truth_of(value).value_or(true);
    return is_set && ((topics_of(name) | topics_of(value)) & topic::kSpawned) != 0;
  });
}

bool says_more_than_start(const Member& member) {
  const auto is_start = [](const Hint& hint) { return (hint.topics & topic::kStart) != 0; };
  const auto& properties = member.labels[member.own_labels - 1]->properties;
  return std::any_of(member.hints.begin(), member.hints.end(),
                     [&](const Hint& hint) {
                       return hint.source != Source::kProperty && !is_start(hint) &&
                              (hint.doubtful || hint.topics != 0);
                     }) ||
         std::any_of(properties.begin(), properties.end(), [&](const auto& property) {
           const auto& [name, value] = property;
           // An IntGrid's number says nothing.
           if (member.object == nullptr && name == "value") return false;
           return std::find(kStartKeys.begin(), kStartKeys.end(), folded(name)) ==
                      kStartKeys.end() &&
                  topics_of(value) != topic::kStart;
         });
}

// A `spawn` in a layer of `Goblins` may be a goblin's. A layer such as `Gameplay` lists no things.
bool may_spawn_its_layers_things(const Member& member, const RoleLayer& layer) {
  return folded(member.decision.name).find("spawn") != std::string::npos &&
         std::ranges::any_of(layer.hints, [](const Hint& hint) {
           return hint.source == Source::kName && hint.doubtful && folded(hint.name).ends_with('s');
         });
}

bool crosses(const Rect& box, Vec2 a, Vec2 b) {
  if (!overlap(box, Rect::spanning(a, b))) return false;
  const Vec2 along = b - a;
  const double reach = std::abs(along.x) * box.height() + std::abs(along.y) * box.width();
  return 2 * std::abs(cross(along, box.centre() - a)) < reach;
}

bool blocks_box(const Shape& shape, const Rect& box) {
  for (std::size_t edge = 0; edge < edge_count(shape); ++edge) {
    if (crosses(box, shape.points[edge], edge_end(shape, edge))) return true;
  }
  return encloses(shape, box.centre());
}

bool fits_near(const std::vector<Solid>& solids, const Rect& body) {
  const Rect vicinity = padded(body, kHarmlessPush);
  std::vector<const Shape*> close_by;
  for (const Solid& solid : solids) {
    if (!solid.one_way && overlap(vicinity, bounds_of(solid.shape))) {
      close_by.push_back(&solid.shape);
    }
  }
  // The push-out goes in a straight line, so room that is round a corner doesn't help.
  for (int push = 0; push <= kHarmlessPush; ++push) {
    for (const Vec2 direction : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
      const Rect box = body + direction * push;
      const auto blocks = [&](const Shape* shape) { return blocks_box(*shape, box); };
      if (std::none_of(close_by.begin(), close_by.end(), blocks)) return true;
    }
  }
  return false;
}

}  // namespace

int weigh_spawn(Member& member, const RoleLayer& layer, bool by_own_name) {
  const Hints& hints = by_own_name ? member.hints : layer.hints;
  const bool is_player = find_hint(hints, topic::kPlayer) != nullptr;
  const bool is_start = find_hint(hints, topic::kStart) != nullptr;
  if (!by_own_name || !is_player) {
    if (find_hint(member.hints, topic::kOther | topic::kTrigger) != nullptr) return 0;
  }
  if (!is_player && find_hint(layer.hints, topic::kOther) != nullptr) return 0;
  const bool is_anyones = !is_player && find_hint(layer.hints, topic::kPlayer) == nullptr;
  if (is_anyones && names_spawned_thing(*member.labels[member.own_labels - 1])) return 0;
  // A `slime` in a layer of players is hardly the player.
  if (!by_own_name && std::any_of(member.hints.begin(), member.hints.end(), [](const Hint& hint) {
        return hint.doubtful && hint.source != Source::kProperty;
      })) {
    member.decision.doubtful = true;
  }
  const int words = 1 + (is_player ? 2 : 0) + (is_start ? 1 : 0);
  const int rank = words + (by_own_name ? 5 : 0) + (member.decision.doubtful ? 0 : 10);
  // This doubt leaves the rank alone, so that a weaker spawn doesn't win in silence.
  if (is_anyones && (says_more_than_start(member) || may_spawn_its_layers_things(member, layer))) {
    member.decision.doubtful = true;
  }
  return rank;
}

bool has_room(const std::vector<Solid>& solids, Vec2 feet) {
  return fits_near(solids, kSpawnedBody + feet);
}

bool is_buried(const std::vector<Solid>& solids, Vec2 feet) {
  return !fits_near(solids, kFeet + feet);
}

}  // namespace surefoot
