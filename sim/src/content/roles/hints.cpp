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
    topic::kTheme, topic::kTrigger;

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
         "hazard hazardous spike lava lethal deadly death kill killer instakill killzone danger "
         "dangerous donttouch donottouch acid hurt harm harmful damage damaging sawblade",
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
    Rule{kOther,
         "enemy mob monster npc boss ai bullet projectile weapon coin gem star key item pickup "
         "powerup collectible collectable treasure chest loot crate door checkpoint respawn "
         "camera cam sound music audio dynamic path waypoint patrol nav navigation ui hud"},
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

std::optional<Hint> read_property(const Labels& labels, const std::string& name,
                                  const std::string& value) {
  const std::string key = folded(name);
  const std::optional<bool> truth = truth_of(value);
  const std::string pair = name + "=" + value;
  if (key == "bodytype" || key == "body") {
    const std::string body = lower_case(value);
    if (body == "static" || body == "kinematic") return Hint{Source::kProperty, pair, kCollision};
    if (body == "dynamic") return Hint{Source::kProperty, pair, kOther, kCollision};
    return std::nullopt;
  }
  if (!truth) {
    if (std::find(kKindKeys.begin(), kKindKeys.end(), key) != kKindKeys.end()) {
      if (folded(value) == "none") return Hint{Source::kProperty, pair, 0, kCollision};
      return read_words(Source::kClass, pair, value);
    }
    // Enemies and weapons have a damage too.
    if (key == "damage") return Hint{Source::kProperty, name, kHazard, 0, true};
    return std::nullopt;
  }
  if (key == "sensor" || key == "issensor" || key == "passable") {
    return Hint{Source::kProperty, name, 0, *truth ? kCollision : 0};
  }
  Hint hint = read_words(Source::kProperty, name, name);
  if (key == "isstatic") hint.topics = kCollision;
  if (key == "floating" && (find_property(labels, "bodytype") != nullptr)) {
    hint = {Source::kProperty, name, kOneWay};
  }
  if ((hint.topics & kCollision) != 0 && collides_on(labels, {"up", "top"})) {
    if (!*truth) return std::nullopt;
    if (!collides_on(labels, {"down", "bottom", "left", "right"})) hint.topics |= kOneWay;
  }
  if (!*truth) return Hint{Source::kProperty, name, 0, hint.doubtful ? 0 : hint.topics};
  // `startFrame=1` is a number, not a mark.
  if (hint.doubtful && lower_case(value) != "true") return std::nullopt;
  hint.topics &= kRoleTopics | kMoving;
  return hint;
}

}  // namespace

Hints hints_in(const Labels& labels) {
  Hints hints;
  for (const std::string& name : labels.classes) {
    if (!name.empty()) hints.push_back(read_words(Source::kClass, name, name));
  }
  for (const auto& [name, value] : labels.properties) {
    if (auto hint = read_property(labels, name, value)) hints.push_back(std::move(*hint));
  }
  if (!labels.name.empty()) hints.push_back(read_words(Source::kName, labels.name, labels.name));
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
    if (is_it(key)) return truth_of(value).value_or(true);
    if (is_it(key + "=" + value)) return true;
    return is_it(value) && (key == "value" || std::find(kKindKeys.begin(), kKindKeys.end(),
                                                        folded(key)) != kKindKeys.end());
  });
}

std::string folded(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return !is_lower(c) && !is_digit(c); });
  return key;
}

const std::string* find_property(const Labels& labels, std::string_view key) {
  for (const auto& [name, value] : labels.properties) {
    if (folded(name) == key) return &value;
  }
  return nullptr;
}

std::optional<bool> truth_of(std::string_view value) {
  const std::string text = lower_case(trim(value));
  if (text.empty() || text == "true" || text == "yes" || text == "1") return true;
  if (text == "false" || text == "no" || text == "0") return false;
  return std::nullopt;
}

}  // namespace surefoot
