// Not for users to include: `cli/main.hpp` brings it.
#pragma once

// A game without its type. The cost is one virtual call for a batch of ticks.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "surefoot/core/contract.hpp"
#include "surefoot/core/game.hpp"

namespace surefoot {

/// One running game. A member whose hook the game lacks does nothing. Get one from
/// `GameType::start`, and don't derive from it: it gains a member with each new hook.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  [[nodiscard]] virtual const std::vector<Field>& fields() const = 0;

  /// Writes the present value of each field. Throws `Error` unless they just fill `row`.
  virtual void observe(std::span<double> row) const = 0;

  /// Runs one tick for each input.
  virtual void step(std::span<const Input> inputs) = 0;

  /// As `step`, and writes a row after each tick. `rows` holds `inputs.size()` rows.
  virtual void run(std::span<const Input> inputs, std::span<double> rows) = 0;

  /// Keeps the state in a numbered slot of this instance. Slots up to that number take memory.
  virtual void save(std::size_t slot) = 0;
  /// The slot must have been saved.
  virtual void restore(std::size_t slot) = 0;
  /// Frees what a saved slot holds. It may be saved again.
  virtual void release(std::size_t /*slot*/) {}

  virtual void draw_level(Drawing& drawing) const = 0;
  virtual void draw(Drawing& drawing) const = 0;
  [[nodiscard]] virtual SearchHints search_hints() const = 0;
  [[nodiscard]] virtual std::optional<std::uint64_t> ground_id() const = 0;
  [[nodiscard]] virtual std::vector<Counter> counters() const = 0;
  virtual void go_live() = 0;
};

/// Opaque.
class Engine;

namespace detail {

/// A `load_level` that is safe on threads, and needn't be called again for another spawn or goal.
struct SharedLoader {
  using Load = std::string (*)(const LevelRequest&, Warnings&);

  /// What is said here holds only while this is the game's `load_level`.
  Load load = nullptr;
  /// Makes `level` that of `request`. It came from a request that differs only in where the spawn
  /// and the goal are, not in whether it has them.
  void (*move_spawn_and_goal)(std::string& level, const LevelRequest& request) = nullptr;
};

}  // namespace detail

/// A game: its description, and the means to start it. `game_type<G>()` makes one from a C++ type.
struct GameType {
  GameInfo info;
  /// Unless `info.independent`, destroy one instance before starting the next.
  detail::Hook<std::unique_ptr<Instance>(const Setup&)> start{};
  detail::Hook<std::string(const LevelRequest&, Warnings&)> load_level{};
  /// Each is null for a game without the hook.
  detail::Hook<LevelDescription(const LevelRequest&, Warnings&)> describe_level{};
  detail::Hook<std::optional<std::string>(const Blockout&)> build_level{};
  /// Bytes for each slot, or 0 for a game without snapshots.
  std::size_t snapshot_size = 0;
  bool draws = false;
  /// Null unless the game is described at run time.
  std::shared_ptr<Engine> engine{};
  detail::SharedLoader shared_loader{};
};

namespace detail {

/// Throws `Error` for a description that can't work, such as two buttons of one name.
void check_game_info(const GameInfo& game);

/// Stands in for a missing `load_level` hook.
std::string read_level_file(const LevelRequest& request, Warnings& warnings);

template <class G>
struct SnapshotOf {
  using Type = std::nullptr_t;
};

template <HasSnapshots G>
struct SnapshotOf<G> {
  using Type = std::remove_cvref_t<decltype(std::declval<const G&>().save())>;
};

template <Game G>
class InstanceOf final : public Instance {
 public:
  explicit InstanceOf(const Setup& setup) : game_(setup) {
    Fields names(fields_);
    game_.observe(names);
  }

  [[nodiscard]] const std::vector<Field>& fields() const override { return fields_; }

  void observe(std::span<double> row) const override {
    Fields values(row);
    game_.observe(values);
    values.finish();
  }

  void step(std::span<const Input> inputs) override {
    for (const Input& input : inputs) game_.step(input);
  }

  void run(std::span<const Input> inputs, std::span<double> rows) override {
    const std::size_t width = fields_.size();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      game_.step(inputs[i]);
      observe(rows.subspan(i * width, width));
    }
  }

  void save([[maybe_unused]] std::size_t slot) override {
    if constexpr (HasSnapshots<G>) {
      if (slots_.size() <= slot) slots_.resize(slot + 1);
      slots_[slot] = game_.save();
    }
  }

  void restore([[maybe_unused]] std::size_t slot) override {
    if constexpr (HasSnapshots<G>) game_.restore(*slots_[slot]);
  }

  void release(std::size_t slot) override {
    if (slot < slots_.size()) slots_[slot].reset();
  }

  void draw_level([[maybe_unused]] Drawing& drawing) const override {
    if constexpr (Draws<G>) game_.draw_level(drawing);
  }

  void draw([[maybe_unused]] Drawing& drawing) const override {
    if constexpr (Draws<G>) game_.draw(drawing);
  }

  [[nodiscard]] SearchHints search_hints() const override {
    if constexpr (HintsSearch<G>) return game_.search_hints();
    return {};
  }

  [[nodiscard]] std::optional<std::uint64_t> ground_id() const override {
    if constexpr (TellsGround<G>) return game_.ground_id();
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Counter> counters() const override {
    if constexpr (CountsWork<G>) return game_.counters();
    return {};
  }

  void go_live() override {
    if constexpr (GoesLive<G>) game_.go_live();
  }

 private:
  G game_;
  std::vector<Field> fields_;
  std::deque<std::optional<typename SnapshotOf<G>::Type>> slots_;
};

template <Game G>
[[nodiscard]] GameType erase_type() {
  GameType type{.info = G::info(), .load_level = read_level_file, .draws = Draws<G>};
  check_game_info(type.info);
  type.start = [](const Setup& setup) -> std::unique_ptr<Instance> {
    return std::make_unique<InstanceOf<G>>(setup);
  };
  if constexpr (LoadsLevels<G>) {
    type.load_level = [](const LevelRequest& request, Warnings& warnings) -> std::string {
      return G::load_level(request, warnings);
    };
  }
  if constexpr (requires { G::shared_loader().load == &G::load_level; }) {
    type.load_level = &G::load_level;
    type.shared_loader = G::shared_loader();
  }
  if constexpr (DescribesLevels<G>) {
    type.describe_level = [](const LevelRequest& request, Warnings& warnings) -> LevelDescription {
      return G::describe_level(request, warnings);
    };
  }
  if constexpr (BuildsLevels<G>) {
    type.build_level = [](const Blockout& blockout) -> std::optional<std::string> {
      return G::build_level(blockout);
    };
  }
  if constexpr (HasSnapshots<G>) type.snapshot_size = sizeof(typename SnapshotOf<G>::Type);
  return type;
}

}  // namespace detail

/// Throws `Error` if `G::info()` can't work. For a type that isn't a `Game`, or has a hook that is
/// nearly right, the compile error says what is missing.
template <class G>
[[nodiscard]] GameType game_type() {
  detail::check_contract<G>();
  if constexpr (Game<G>) return detail::erase_type<G>();
  return {};
}

}  // namespace surefoot
