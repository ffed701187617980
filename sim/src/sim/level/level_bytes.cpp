// The stored form of a level; docs/replay-format.md gives the layout.

#include "sim/level/level_bytes.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

static_assert(std::endian::native == std::endian::little, "stored levels are little-endian");

constexpr std::uint8_t kLittleEndian = 1;
constexpr std::uint8_t kLayout = 1;
constexpr std::size_t kSpawnAt = 2;
constexpr const char* kPlace = "the stored level";

// The layout of each item, for all three of the classes below.
void transfer(auto& io, auto& item) {
  using Item = std::remove_cvref_t<decltype(item)>;
  if constexpr (std::is_same_v<Item, Vec2>) {
    io.coordinate(item.x);
    io.coordinate(item.y);
  } else if constexpr (std::is_same_v<Item, Rect>) {
    for (auto* edge : {&item.left, &item.top, &item.right, &item.bottom}) io.coordinate(*edge);
  } else if constexpr (std::is_same_v<Item, Shape>) {
    io.flag(item.closed);
    io.list(item.points);
  } else if constexpr (std::is_same_v<Item, Solid>) {
    transfer(io, item.shape);
    io.flag(item.one_way);
    io.flag(item.ice);
    io.list(item.path);
    io.coordinate(item.speed);
  } else {
    transfer(io, item.shape);
    io.number(item.damage);
    io.flag(item.breakable);
  }
}

/// Without a place to write to, it only counts.
class Writer {
 public:
  explicit Writer(char* bytes = nullptr) : bytes_(bytes) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void number(auto value) {
    if (bytes_ != nullptr) std::memcpy(bytes_ + size_, &value, sizeof value);
    size_ += sizeof value;
  }
  // The sum turns -0 into 0, so that equal levels have equal bytes.
  void coordinate(double value) { number(value + 0.0); }
  void flag(bool value) { number(static_cast<std::uint8_t>(value)); }

  void list(const auto& items) {
    number(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) transfer(*this, item);
  }

  void spawn(std::optional<Vec2> feet) {
    const Vec2 point = feet.value_or(Vec2{});
    flag(feet.has_value());
    transfer(*this, point);
  }

  void whole(const Level& level) {
    number(kLittleEndian);
    number(kLayout);
    spawn(level.spawn);
    list(level.solids);
    list(level.ladders);
    list(level.hazards);
    list(level.goals);
  }

 private:
  char* bytes_;
  std::size_t size_ = 0;
};

class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  void number(auto& value) { std::memcpy(&value, take(sizeof value), sizeof value); }

  std::uint32_t count() {
    std::uint32_t items = 0;
    number(items);
    return items;
  }

 protected:
  const char* take(std::uint64_t size) {
    if (size > rest_.size()) throw Error(kPlace, "it is cut off");
    const char* start = rest_.data();
    rest_.remove_prefix(static_cast<std::size_t>(size));
    return start;
  }

 private:
  std::string_view rest_;
};

class Reader : public ByteCursor {
 public:
  using ByteCursor::ByteCursor;

  void coordinate(double& value) {
    number(value);
    if (!(std::abs(value) <= 2 * kMaxCoordinate)) throw Error(kPlace, "a number is out of range");
  }
  void flag(bool& value) {
    const char byte = *take(1);
    if (byte != 0 && byte != 1) throw Error(kPlace, "a flag is neither 0 nor 1");
    value = byte == 1;
  }

  // Grows item by item, so that a false count runs out of bytes before it takes memory.
  void list(auto& items) {
    items.clear();
    for (std::uint32_t left = count(); left > 0; --left) transfer(*this, items.emplace_back());
  }
};

class Skipper : public ByteCursor {
 public:
  using ByteCursor::ByteCursor;

  void coordinate(double /*value*/) { take(sizeof(double)); }
  void flag(bool /*value*/) { take(1); }
  void list(const std::vector<Vec2>& /*points*/) { take(std::uint64_t{count()} * sizeof(Vec2)); }

  template <class Item>
  void list_of() {
    Item unread;
    for (std::uint32_t left = count(); left > 0; --left) transfer(*this, unread);
  }
};

std::vector<Rect> read_rects(Reader& reader) {
  std::vector<Rect> rects;
  reader.list(rects);
  for (const Rect& rect : rects) {
    if (rect.width() < 0 || rect.height() < 0) throw Error(kPlace, "a size is negative");
  }
  return rects;
}

}  // namespace

std::optional<Vec2> take_spawn(std::string_view& bytes) {
  if (!bytes.starts_with(static_cast<char>(kLittleEndian))) {
    throw Error(kPlace, "it isn't a level of the built-in game");
  }
  Reader reader(bytes.substr(1));
  std::uint8_t layout = 0;
  reader.number(layout);
  if (layout != kLayout) throw Error(kPlace, "it is from a newer release; upgrade surefoot");
  bool has_spawn = false;
  Vec2 spawn;
  reader.flag(has_spawn);
  transfer(reader, spawn);
  bytes = reader.rest();
  return has_spawn ? std::optional(spawn) : std::nullopt;
}

StoredScenery::StoredScenery(std::string_view rest) {
  Skipper skipper(rest);
  const auto position = [&] { return rest.size() - skipper.rest().size(); };
  skipper.list_of<Solid>();
  ladders_at_ = position();
  skipper.list_of<Rect>();
  hazards_at_ = position();
  skipper.list_of<Hazard>();
  bytes_ = rest.substr(0, position());
}

std::size_t StoredScenery::solid_count() const { return ByteCursor(bytes_).count(); }

void StoredScenery::for_each_solid(const std::function<void(const Solid&)>& visit) const {
  Reader reader(bytes_);
  const std::string place = kPlace;
  Solid solid;
  for (std::uint32_t left = reader.count(); left > 0; --left) {
    transfer(reader, solid);
    solid.shape = cleaned(std::move(solid.shape), place);
    if (solid.speed < 0) throw Error(kPlace, "a platform's speed is negative");
    visit(solid);
  }
}

std::vector<Rect> StoredScenery::ladders() const {
  Reader reader(bytes_.substr(ladders_at_));
  return read_rects(reader);
}

std::vector<Hazard> StoredScenery::hazards() const {
  std::vector<Hazard> all;
  Reader(bytes_.substr(hazards_at_)).list(all);
  std::size_t breakable = 0;
  for (Hazard& hazard : all) {
    hazard.shape = cleaned(std::move(hazard.shape), kPlace);
    if (hazard.breakable && ++breakable > kMaxBreakableHazards) {
      throw Error(kPlace, "it goes past the limit of 256 breakable hazards");
    }
  }
  return all;
}

Level StoredScenery::decode() const {
  Level level{.ladders = ladders(), .hazards = hazards()};
  level.solids.reserve(solid_count());
  for_each_solid([&](const Solid& solid) { level.solids.push_back(solid); });
  return level;
}

std::vector<Rect> decode_goals(std::string_view rest) {
  Reader reader(rest);
  std::vector<Rect> goals = read_rects(reader);
  if (!reader.rest().empty()) throw Error(kPlace, "it has bytes after its end");
  return goals;
}

void replace_spawn(std::string& level, Vec2 spawn) { Writer(&level[kSpawnAt]).spawn(spawn); }

void replace_last_goal(std::string& level, const Rect& goal) {
  Writer writer(&level[level.size() - sizeof goal]);
  transfer(writer, goal);
}

std::string encode_level(const Level& level) {
  Writer counter;
  counter.whole(level);
  std::string bytes(counter.size(), '\0');
  Writer(bytes.data()).whole(level);
  return bytes;
}

Level decode_level(std::string_view bytes) {
  const std::optional<Vec2> spawn = take_spawn(bytes);
  const StoredScenery scenery(bytes);
  Level level = scenery.decode();
  level.spawn = spawn;
  level.goals = decode_goals(bytes.substr(scenery.bytes().size()));
  return level;
}

}  // namespace surefoot
