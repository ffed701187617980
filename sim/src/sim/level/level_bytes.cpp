// The stored form of a level; docs/replay-format.md gives the layout.

#include <cereal/archives/portable_binary.hpp>
#include <cmath>
#include <sstream>

#include "surefoot/core/error.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot {
namespace {

constexpr std::uint8_t kLayout = 1;
constexpr const char* kPlace = "the stored level";

class Writer {
 public:
  explicit Writer(std::ostream& stream)
      : archive_(stream, cereal::PortableBinaryOutputArchive::Options::LittleEndian()) {}

  void number(auto value) { archive_(value); }
  // The sum turns -0 into 0, so that equal levels have equal bytes.
  void coordinate(double value) { archive_(value + 0.0); }
  void flag(bool value) { number(static_cast<std::uint8_t>(value)); }

  void list(const auto& items, auto visit) {
    number(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) visit(item);
  }

 private:
  cereal::PortableBinaryOutputArchive archive_;
};

class Reader {
 public:
  explicit Reader(std::istream& stream) : archive_(stream) {}

  void number(auto& value) { archive_(value); }
  void coordinate(double& value) {
    archive_(value);
    if (!(std::abs(value) <= 2 * kMaxCoordinate)) throw Error(kPlace, "a number is out of range");
  }
  void flag(bool& value) {
    std::uint8_t byte = 0;
    archive_(byte);
    if (byte > 1) throw Error(kPlace, "a flag is neither 0 nor 1");
    value = byte == 1;
  }

  // Grows item by item, so that a false count runs out of bytes before it takes memory.
  void list(auto& items, auto visit) {
    std::uint32_t count = 0;
    archive_(count);
    for (std::uint32_t i = 0; i < count; ++i) visit(items.emplace_back());
  }

 private:
  cereal::PortableBinaryInputArchive archive_;
};

// The one description of the layout, for both directions.
void transfer(auto& io, auto& has_spawn, auto& spawn, auto& level) {
  const auto point = [&](auto& p) {
    io.coordinate(p.x);
    io.coordinate(p.y);
  };
  const auto rect = [&](auto& r) {
    for (auto* edge : {&r.left, &r.top, &r.right, &r.bottom}) io.coordinate(*edge);
  };
  const auto shape = [&](auto& s) {
    io.flag(s.closed);
    io.list(s.points, point);
  };
  io.flag(has_spawn);
  point(spawn);
  io.list(level.solids, [&](auto& solid) {
    shape(solid.shape);
    io.flag(solid.one_way);
    io.flag(solid.ice);
    io.list(solid.path, point);
    io.coordinate(solid.speed);
  });
  io.list(level.ladders, rect);
  io.list(level.hazards, [&](auto& hazard) {
    shape(hazard.shape);
    io.number(hazard.damage);
    io.flag(hazard.breakable);
  });
  io.list(level.goals, rect);
}

void check(Level& level) {
  const std::string place = kPlace;
  for (Solid& solid : level.solids) {
    solid.shape = cleaned(std::move(solid.shape), place);
    if (solid.speed < 0) throw Error(place, "a platform's speed is negative");
  }
  std::size_t breakable = 0;
  for (Hazard& hazard : level.hazards) {
    hazard.shape = cleaned(std::move(hazard.shape), place);
    if (hazard.breakable && ++breakable > kMaxBreakableHazards) {
      throw Error(place, "it goes past the limit of 256 breakable hazards");
    }
  }
  for (const auto* rects : {&level.ladders, &level.goals}) {
    for (const Rect& rect : *rects) {
      if (rect.width() < 0 || rect.height() < 0) throw Error(place, "a size is negative");
    }
  }
}

}  // namespace

std::string encode_level(const Level& level) {
  std::ostringstream stream;
  Writer writer(stream);
  writer.number(kLayout);
  const bool has_spawn = level.spawn.has_value();
  const Vec2 spawn = level.spawn.value_or(Vec2{});
  transfer(writer, has_spawn, spawn, level);
  return std::move(stream).str();
}

Level decode_level(std::string_view bytes) {
  if (!bytes.starts_with('\1')) throw Error(kPlace, "it isn't a level of the built-in game");
  std::istringstream stream{std::string(bytes)};
  Level level;
  try {
    Reader reader(stream);
    std::uint8_t layout = 0;
    reader.number(layout);
    if (layout != kLayout) throw Error(kPlace, "it is from a newer release; upgrade surefoot");
    bool has_spawn = false;
    Vec2 spawn;
    transfer(reader, has_spawn, spawn, level);
    if (has_spawn) level.spawn = spawn;
  } catch (const cereal::Exception&) {
    throw Error(kPlace, "it is cut off");
  }
  if (stream.peek() != EOF) throw Error(kPlace, "it has bytes after its end");
  check(level);
  return level;
}

}  // namespace surefoot
