#include "content/roles/hints.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using topic::kCollision, topic::kFront, topic::kGoal, topic::kGround, topic::kHazard, topic::kIce,
    topic::kLadder, topic::kLiquid, topic::kMain, topic::kMaterial, topic::kMoving, topic::kNot,
    topic::kOneWay, topic::kOther, topic::kPlatform, topic::kPlayer, topic::kScenery, topic::kStart,
    topic::kSpawned, topic::kTheme, topic::kTrigger;

struct Rule {
  Topics topics;
  std::string_view sure;
  std::string_view doubtful{};
};

// Every word that the guesses know. A phrase is written joined, and plurals are left out.
constexpr std::array kRules{
    Rule{kCollision,
         "collision collide collider collidable collideable colliding colision solid blocked "
         "blocking blocker impassable unwalkable",
         "col coll physics hitbox"},
    Rule{kGround,
         "ground wall floor terrain ceiling roof slope ramp block brick obstacle bound boundary "
         "barrier land stair",
         "border bridge"},
    Rule{kGround | kPlatform, "platform ledge"},
    Rule{kMaterial, "dirt stone rock grass sand earth soil wood metal mud snow"},
    Rule{kMain, "main world level map stage middle mid midground middleground base"},
    Rule{kOneWay,
         "oneway 1way onesided semisolid jumpthrough jumpthru dropthrough dropthru "
         "passthrough passthru fallthrough"},
    Rule{kIce, "ice icy slippery", "frozen"},
    Rule{kLadder, "ladder climbable climb", "vine rope"},
    Rule{kHazard,
         "hazard hazardous spike lava lethal deadly death kill killer killing instakill killzone "
         "danger dangerous donttouch donottouch acid hurt harm harmful damage damaging sawblade",
         "bomb trap fire saw thorn pit poison laser magma dead die"},
    Rule{kGoal,
         "goal goaldoor exit exitdoor finish finishline levelend endlevel endoflevel nextlevel "
         "victory win",
         "end"},
    Rule{kPlayer, "player hero protagonist", "character avatar"},
    Rule{kStart, "spawn spawnpoint start starting", "spawner entrance entry begin"},
    Rule{kMoving, "moving movable mover elevator lift"},
    Rule{kTrigger, "trigger sensor portal flag flagpole warp teleport teleporter transition"},
    Rule{kScenery,
         "background belowplayer underplayer behindplayer bg back backdrop behind parallax far "
         "distant deco decor decoration "
         "decorative decal detail scenery prop shadow shading lighting overlay texture art "
         "visual graphic sign text label fx effect particle"},
    Rule{kScenery | kTheme, "sky cloud tree plant bush foliage flower light"},
    Rule{kFront, "foreground aboveplayer overplayer fg front fore near above"},
    Rule{kOther | kSpawned,
         "enemy mob monster npc boss bullet projectile weapon coin gem star item pickup powerup "
         "collectible collectable treasure chest loot crate"},
    Rule{kOther,
         "ai key door checkpoint respawn camera cam sound music audio dynamic path waypoint "
         "patrol nav navigation ui hud"},
    Rule{kLiquid, "water liquid air empty"},
    Rule{kNot, "no non not fake"},
    // These say nothing, and raise no doubt.
    Rule{0,
         "is has can the a of and my me on layer tile tilemap tileset object obj entity actor "
         "sprite group grid int intgrid zone area region box rect rectangle shape poly polygon "
         "line point pos position location marker mask data static invisible default type "
         "top bottom up down left right one p"},
};

// Properties whose text is read as a class is.
constexpr std::array<std::string_view, 13> kKindKeys{
    "type",     "class",   "kind",      "role",          "tag",      "name",    "surface",
    "material", "terrain", "collision", "collisiontype", "tiletype", "category"};

constexpr Topics kRoleTopics = kCollision | kGround | kPlatform | kOneWay | kIce | kLadder |
                               kHazard | kGoal | kPlayer | kStart;
constexpr Topics kSpawnTopics = kPlayer | kStart;
constexpr std::size_t kLongestPhrase = 3;
constexpr std::size_t kLongestWord = 32;

struct Meaning {
  Topics topics = 0;
  bool doubtful = false;
};

using Dictionary = std::map<std::string, Meaning, std::less<>>;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

Dictionary make_dictionary() {
  Dictionary dictionary;
  const auto add = [&](std::string_view words, Meaning meaning) {
    while (!words.empty()) {
      const std::string word(words.substr(0, words.find(' ')));
      words.remove_prefix(std::min(words.size(), word.size() + 1));
      dictionary[word] = meaning;
      if (word.size() < 3) continue;
      dictionary.emplace(
          word + (word.ends_with('s') || word.ends_with('x') || word.ends_with('h') ? "es" : "s"),
          meaning);
      if (word.ends_with('y')) dictionary.emplace(word.substr(0, word.size() - 1) + "ies", meaning);
    }
  };
  for (const Rule& rule : kRules) {
    add(rule.sure, {rule.topics, false});
    add(rule.doubtful, {rule.topics, true});
  }
  return dictionary;
}

std::optional<Meaning> look_up(std::string_view word) {
  static const Dictionary dictionary = make_dictionary();
  const auto found = dictionary.find(word);
  return found == dictionary.end() ? std::nullopt : std::optional(found->second);
}

// `playerstart` is two known words; `playground` is not.
std::optional<Meaning> look_up_compound(std::string_view word) {
  if (word.size() > kLongestWord) return std::nullopt;
  for (std::size_t cut = 2; cut + 3 <= word.size(); ++cut) {
    const auto head = look_up(word.substr(0, cut));
    const auto tail = look_up(word.substr(cut));
    if (head && tail) return Meaning{head->topics | tail->topics, head->doubtful || tail->doubtful};
  }
  return std::nullopt;
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (c == '\'') continue;
    if (name.substr(i).starts_with("’")) {
      i += std::string_view("’").size() - 1;
      continue;
    }
    const bool ends_acronym = i + 1 < name.size() && is_lower(name[i + 1]);
    const bool continues = (is_digit(c) && is_digit(last)) ||
                           (is_lower(c) && (is_lower(last) || is_upper(last))) ||
                           (is_upper(c) && is_upper(last) && !ends_acronym);
    if (is_digit(c) || is_lower(c) || is_upper(c)) {
      if (!continues) words.emplace_back();
      words.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    last = c;
  }
  return words;
}

Meaning meaning_of(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  Meaning whole;
  Topics theme = 0;
  for (std::size_t i = 0; i < words.size();) {
    std::optional<Meaning> meaning;
    std::size_t taken = 1;
    std::string phrase;
    for (std::size_t count = 1; count <= kLongestPhrase && i + count <= words.size(); ++count) {
      phrase += words[i + count - 1];
      if (const auto found = look_up(phrase)) {
        meaning = found;
        taken = count;
      }
    }
    if (!meaning) meaning = look_up_compound(words[i]);
    if (!meaning) meaning = Meaning{0, !is_digit(words[i][0])};
    if ((meaning->topics & kRoleTopics) != 0 && std::exchange(theme, 0) != 0) whole.doubtful = true;
    ((meaning->topics & kTheme) != 0 ? theme : whole.topics) |= meaning->topics;
    whole.doubtful = whole.doubtful || meaning->doubtful;
    i += taken;
  }
  return {whole.topics | theme, whole.doubtful};
}

Hint read_words(Source source, const std::string& name, std::string_view words) {
  const auto [topics, doubtful] = meaning_of(words);
  Hint hint{source, name, topics, 0, doubtful};
  const auto has = [&](Topics any) { return (hint.topics & any) != 0; };
  if (has(kNot)) {
    hint.denies = topics & kRoleTopics;
    if (has(kGround)) hint.denies |= kCollision;
    hint.topics = has(kCollision | kGround) ? kScenery : 0;
  } else if (has(kOther) || (has(kScenery) && !has(kCollision | kOneWay)) ||
             (has(kLiquid) && !has(kHazard))) {
    // `EnemySpawn`, `player_bullet` and `Wall_shadows` are about something else.
    hint.topics &= ~(kRoleTopics | kMain | kMoving);
  } else if (has(kRoleTopics)) {
    const bool mixed = std::popcount(topics & (kCollision | kLadder | kHazard | kGoal)) > 1 ||
                       (has(kGround | kMaterial) && has(kLadder | kHazard | kGoal));
    hint.doubtful = doubtful || mixed || has(kScenery | kFront);
    hint.topics &= ~(kScenery | kFront | kLiquid);
    if (has(kRoleTopics & ~(kPlayer | kStart))) hint.topics &= ~(kPlayer | kStart);
  }
  return hint;
}

bool is_true(const Labels& labels, std::string_view key) {
  const std::string* value = find_property(labels, key);
  return value != nullptr && truth_of(*value).value_or(false);
}

bool collides_on(const Labels& labels, std::initializer_list<std::string_view> sides) {
  return std::any_of(sides.begin(), sides.end(), [&](std::string_view side) {
    return is_true(labels, "collide" + std::string(side)) ||
           is_true(labels, "collides" + std::string(side));
  });
}

// What some properties' meanings depend on.
struct Neighbours {
  bool has_body_type = false;
  bool collides_above = false;
  bool collides_elsewhere = false;
};

bool is_kind_key(std::string_view key) {
  return std::find(kKindKeys.begin(), kKindKeys.end(), key) != kKindKeys.end();
}

std::string_view member_name(std::string_view property) {
  const std::size_t dot = property.rfind('.');
  if (dot == std::string_view::npos) return property;
  const bool is_about_another = (topics_of(property.substr(0, dot)) & (kOther | kScenery)) != 0;
  return is_about_another ? property : property.substr(dot + 1);
}

// For a property whose value is a boolean, or may be meant as one.
std::optional<Hint> read_flag(const std::string& name, const std::string& value,
                              const Neighbours& neighbours) {
  const std::optional<bool> truth = truth_of(value);
  const std::string key = key_of(name);
  if (key == "sensor" || key == "issensor" || key == "passable") {
    return Hint{Source::kProperty, name, 0, truth.value_or(false) ? kCollision : 0};
  }
  if (key == "floating" && neighbours.has_body_type && value.empty()) {
    return Hint{Source::kProperty, name, kOneWay, 0, true};
  }
  Hint hint = read_words(Source::kProperty, name, member_name(name));
  // In `collision.enabled`, the meaning is the class's.
  if ((hint.topics | hint.denies) == 0) hint = read_words(Source::kProperty, name, name);
  if (key == "isstatic") hint.topics = kCollision;
  if (key == "floating" && neighbours.has_body_type) hint = {Source::kProperty, name, kOneWay};
  if ((hint.topics & kCollision) != 0 && neighbours.collides_above) {
    if (!truth.value_or(false)) return std::nullopt;
    if (!neighbours.collides_elsewhere) hint.topics |= kOneWay;
  }
  if (truth && !*truth) return Hint{Source::kProperty, name, 0, hint.doubtful ? 0 : hint.topics};

  hint.topics &= kRoleTopics | kMoving;
  if (!truth || trim(value) == "1") {
    // `startFrame=1`, `start=1` and `nextLevel=0` are numbers, not marks.
    if (hint.doubtful) return std::nullopt;
    hint.topics &= ~(kSpawnTopics | kGoal);
    hint.doubtful = (hint.topics & kCollision) == 0;
  }
  if (!truth) {
    Hint unread{Source::kProperty, name};
    (trim(value).empty() ? unread.may_say : unread.may_deny) = hint.topics;
    return unread;
  }
  // `player=true` may say whom a thing affects, and `start=true` that it is switched on.
  const Topics spawn = hint.topics & kSpawnTopics;
  if (hint.doubtful) hint.topics &= ~kSpawnTopics;
  if (spawn != 0 && spawn != kSpawnTopics) hint.doubtful = true;
  return hint;
}

std::optional<Hint> read_property(const std::string& name, const std::string& value,
                                  const Neighbours& neighbours) {
  const std::string key = key_of(name);
  if (key == "bodytype" || key == "body") {
    const std::string pair = name + "=" + value;
    const std::string body = lower_case(value);
    if (body == "static" || body == "kinematic") return Hint{Source::kProperty, pair, kCollision};
    if (body == "dynamic") return Hint{Source::kProperty, pair, kOther, kCollision};
    return std::nullopt;
  }
  const std::string_view text = trim(value);
  const bool is_unset = text.empty() || text == "0";
  if (key == "damage" && (text == "1" || !truth_of(text))) {
    if (is_unset) return std::nullopt;
    // Enemies and weapons have a damage too.
    return Hint{Source::kProperty, name, kHazard, 0, true};
  }
  if (is_unset || truth_of(text)) return read_flag(name, value, neighbours);
  if (!is_kind_key(key)) return std::nullopt;
  if (folded(value) == "none") return Hint{Source::kProperty, name + "=" + value, 0, kCollision};
  return read_words(Source::kClass, name + "=" + value, value);
}

// What a thing's classes, or those and its name, say that it is.
struct Identity {
  Topics topics = 0;
  /// One of them has only words that are unknown.
  bool is_unknown = false;

  void add(const Hint& hint) {
    topics |= hint.topics;
    is_unknown = is_unknown || (hint.topics == 0 && hint.doubtful);
  }
};

// The `door` that is named `ladders` leads to them, and the `spawn` named `spike` drops one.
void weigh_name(Hint& name, const Identity& classes) {
  if ((name.topics & kRoleTopics & classes.topics) != 0) return;
  if ((classes.topics & ((kRoleTopics & ~kSpawnTopics) | kMoving)) != 0) {
    // The `platform` that is named `start` is still a platform.
    name.topics &= ~kSpawnTopics;
    if ((name.topics & (kGoal | kLadder | kHazard)) != 0) name.doubtful = true;
  } else if ((name.topics & kPlayer) != 0) {
    if ((classes.topics & kSpawned) != 0) name.doubtful = true;
  } else if ((name.topics & kRoleTopics) != 0) {
    const Topics others = (name.topics & kStart) != 0 ? kOther : kOther | kSpawnTopics;
    if (classes.is_unknown || (classes.topics & others) != 0) name.doubtful = true;
  }
}

void weigh_property(Hint& hint, const Identity& thing) {
  const bool is_text = hint.source == Source::kClass;
  if ((thing.topics & kPlayer) != 0) {
    // The player's `canClimb` and `damage` make no ladder or hazard of it.
    hint.topics &= kSpawnTopics;
    hint.may_say = 0;
  } else if ((thing.topics & (kOther | kScenery)) != 0 && (thing.topics & kRoleTopics) == 0) {
    Topics impossible = kSpawnTopics;
    if ((thing.topics & kOther) != 0 && hint.doubtful) impossible |= kHazard;
    // A crate may be solid and an enemy deadly. The rest describes what they are or can do.
    if ((thing.topics & kSpawned) != 0) {
      impossible |= kLadder | kGround | kPlatform;
      const bool is_type = is_text && !key_of(hint.name).starts_with("surface");
      if (is_type) impossible |= kHazard | kOneWay | kIce;
    }
    hint.topics &= ~impossible;
    hint.may_say = 0;
    const Topics unusual = (thing.topics & kOther) != 0 ? kHazard | kGoal : kGoal;
    if ((hint.topics & (is_text ? kRoleTopics : unusual)) != 0) hint.doubtful = true;
  } else if ((thing.topics & kStart) != 0) {
    // This is what it spawns, if not the player.
    hint.topics &= kSpawnTopics | ~kRoleTopics;
  } else if ((thing.topics & (kRoleTopics | kMoving)) != 0) {
    hint.topics &= ~kSpawnTopics;
    if ((hint.topics & kGoal & ~thing.topics) != 0) hint.doubtful = true;
  } else if (thing.is_unknown) {
    if ((hint.topics & (is_text ? kRoleTopics : kLadder | kGoal)) != 0) hint.doubtful = true;
  }
}

}  // namespace

Topics topics_of(std::string_view text) { return meaning_of(text).topics; }

Hints hints_in(const Labels& labels) {
  Hints hints;
  Identity identity;
  for (const std::string& name : labels.classes) {
    if (!name.empty()) identity.add(hints.emplace_back(read_words(Source::kClass, name, name)));
  }
  Hint own_name = read_words(Source::kName, labels.name, labels.name);
  if (!labels.name_is_type) weigh_name(own_name, identity);
  identity.add(own_name);

  const Neighbours neighbours{find_property(labels, "bodytype") != nullptr,
                              collides_on(labels, {"up", "top"}),
                              collides_on(labels, {"down", "bottom", "left", "right"})};
  for (const auto& [name, value] : labels.properties) {
    if (labels.references.contains(name)) continue;
    if (auto hint = read_property(name, value, neighbours)) {
      weigh_property(hints.emplace_back(std::move(*hint)), identity);
    }
  }
  if (!labels.name.empty()) hints.push_back(std::move(own_name));
  return hints;
}

const Hint* find_hint(const Hints& hints, Topics topics) {
  const Hint* found = nullptr;
  for (const Hint& hint : hints) {
    if ((hint.topics & topics) == 0) continue;
    if (!hint.doubtful) return &hint;
    if (found == nullptr) found = &hint;
  }
  return found;
}

bool denies(const Hints& hints, Topics topics) {
  return std::any_of(hints.begin(), hints.end(),
                     [&](const Hint& hint) { return (hint.denies & topics) != 0; });
}

bool has_name(const Labels& labels, std::string_view name) {
  const auto is_it = [&](std::string_view text) { return equal_ignoring_case(trim(text), name); };
  if (is_it(labels.name) || std::any_of(labels.classes.begin(), labels.classes.end(), is_it)) {
    return true;
  }
  return std::any_of(labels.properties.begin(), labels.properties.end(), [&](const auto& property) {
    const auto& [key, value] = property;
    const std::string member(member_name(key));
    // Listing a property says that it is a mark, so here a 0 is false.
    if (is_it(key) || is_it(member)) return truth_of(value).value_or(trim(value) != "0");
    if (is_it(key + "=" + value) || is_it(member + "=" + value)) return true;
    return is_it(value) && (key == "value" || is_kind_key(folded(member)));
  });
}

std::string folded(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return !is_lower(c) && !is_digit(c); });
  return key;
}

std::string key_of(std::string_view property) { return folded(member_name(property)); }

const std::string* find_property(const Labels& labels, std::string_view key) {
  const std::string* member = nullptr;
  for (const auto& [name, value] : labels.properties) {
    const std::string whole = folded(name);
    if (whole == key) return &value;
    if (member == nullptr && whole.ends_with(key) && key_of(name) == key) member = &value;
  }
  return member;
}

std::optional<bool> truth_of(std::string_view value) {
  const std::string text = lower_case(trim(value));
  if (text == "true" || text == "yes" || text == "1") return true;
  if (text == "false" || text == "no") return false;
  return std::nullopt;
}

}  // namespace surefoot
