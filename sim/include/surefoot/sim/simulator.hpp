// Not for users to include: `content/builtin_game.hpp` brings it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "surefoot/core/game.hpp"
#include "surefoot/sim/state.hpp"

class b2Body;
class b2World;

namespace surefoot {

/// When the simulator's Box2D bodies are brought up to date. Both ways give the same bits.
enum class BodySync : std::uint8_t {
  /// When `world()` or `character()` is called.
  kOnDemand,
  /// On every tick, by velocity and `Step`, so that they push dynamic bodies added to the world.
  /// `Step` writes Box2D's global counters, so keep such simulators on one thread.
  kStepped,
};

/// The built-in game: a side-view or top-down controller in a level. `Setup::level` comes from
/// `encode_level`.
class Simulator {
 public:
  enum Button : std::size_t { kLeft, kRight, kUp, kDown, kJump, kAttack };
  enum Axis : std::size_t { kX, kY };

  static constexpr double kPixelsPerMetre = 32;

  /// Throws `Error` for a level without a spawn, or a parameter out of range.
  explicit Simulator(const Setup& setup, BodySync sync = BodySync::kOnDemand);
  Simulator(Simulator&& other) noexcept;
  Simulator& operator=(Simulator&& other) noexcept;
  ~Simulator();

  [[nodiscard]] static const GameInfo& info();

  void step(Input input);
  void observe(Fields& fields) const;

  /// The live state, which the next tick changes: copy it to keep it.
  [[nodiscard]] const State& save() const { return state_; }
  /// `state` is from a simulator of the same level. Bodies that you added stay where they are.
  void restore(const State& state);

  void draw_level(Drawing& drawing) const;
  void draw(Drawing& drawing) const;
  [[nodiscard]] SearchHints search_hints() const;
  /// Stretches are numbered as they are asked about, so even this is for one thread at a time.
  [[nodiscard]] std::uint64_t ground_id() const;
  [[nodiscard]] std::vector<Counter> counters() const;

  /// Switches to `BodySync::kStepped`.
  void go_live();

  /// In metres, y down. Bodies that you add don't affect the character; leave the others as they
  /// are. Under `kOnDemand`, this and `character` take a `Step` of no time, which calls your
  /// listeners and clears forces. Don't call them from a listener.
  [[nodiscard]] b2World& world();
  /// Kinematic, with its origin at the feet.
  [[nodiscard]] b2Body& character();

 private:
  struct Parts;

  State state_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
