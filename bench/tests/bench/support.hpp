#pragma once

#include "cli/check_support.hpp"
#include "support/runtime_game.hpp"
#include "surefoot/bench/command.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {

inline void refuses(const Outcome& outcome, const std::string& cause) {
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(says(outcome.err, cause));
}

/// Counts 100 looks when it starts and 2 on each tick, and has snapshots.
class CountingLander : public Lander {
 public:
  using Lander::Lander;

  void step(Input input) {
    looks_ += 2;
    Lander::step(input);
  }
  [[nodiscard]] std::vector<Counter> counters() const { return {{"looks", looks_}}; }
  [[nodiscard]] Lander save() const { return static_cast<const Lander&>(*this); }
  void restore(const Lander& state) { static_cast<Lander&>(*this) = state; }

 private:
  std::uint64_t looks_ = 100;
};

class Bench : public LanderProject {
 protected:
  template <class G = Lander>
  static Outcome bench(std::vector<std::string> words) {
    words.insert(words.begin(), {"bench", "--seconds", "0.005"});
    return run_cli(game_type<G>(), words, {bench_command()});
  }

  static nlohmann::json runs_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.exit, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out).at("runs");
  }

  std::string low = record("low", "level ../low.txt\n50\n");
  std::string high = record("high", "level ../high.txt\n50\n");
};

}  // namespace surefoot::testing
