// Live input and the fixed tick, with made-up times and no window.

#include "viewer/play/take.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/lander.hpp"
#include "support/scratch.hpp"
#include "support/walker.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "viewer/paint/shapes.hpp"

namespace surefoot::viewer {
namespace {

using namespace std::chrono_literals;
using Keys = std::vector<std::string>;

KeyEvent down(Time time, const std::string& key) { return {time, key, true}; }
KeyEvent up(Time time, const std::string& key) { return {time, key, false}; }

int take_ticks(TickClock& clock, Time now) {
  int ticks = 0;
  while (clock.take_tick(now)) ++ticks;
  return ticks;
}

TEST(TickClock, ATickIsOverOnlyAtItsEnd) {
  TickClock clock(60, 1000ms);
  EXPECT_EQ(take_ticks(clock, 1016ms), 0);
  EXPECT_EQ(take_ticks(clock, 1017ms), 1);
  EXPECT_EQ(take_ticks(clock, 1049ms), 1);
  EXPECT_EQ(take_ticks(clock, 1050ms), 1);
  EXPECT_DOUBLE_EQ(clock.fraction(1055ms), 0.3);
}

TEST(TickClock, DoesNotDriftInAnHour) {
  TickClock clock(60, 0ms);
  int ticks = 0;
  for (Time now = 0ms; now <= 1h; now += 9ms) ticks += take_ticks(clock, now);
  EXPECT_EQ(ticks, 60 * 3600);
}

TEST(TickClock, MakesUpHalfASecondOfAStallAndThenKeepsItsRate) {
  TickClock clock(50, 0ms);
  EXPECT_EQ(take_ticks(clock, 1h), 1 + 25);
  EXPECT_EQ(take_ticks(clock, 1h + 200ms), 10);
}

/// For ticks of 10 ms, whether the first button was held on each: "0110".
std::string held_ticks(const std::vector<KeyEvent>& events, int ticks) {
  KeyQueue queue(default_bindings({.buttons = {"left"}}));
  for (const KeyEvent& event : events) queue.push(event);
  std::string held;
  for (int tick = 1; tick <= ticks; ++tick) held += queue.take(tick * 10ms).held(0) ? '1' : '0';
  return held;
}

TEST(KeyQueue, AnEventGoesToTheTickInWhichItHappened) {
  EXPECT_EQ(held_ticks({down(19ms, "A"), up(40ms, "A")}, 5), "01110");
  EXPECT_EQ(held_ticks({down(20ms, "A"), up(39ms, "A")}, 5), "00100");
}

TEST(KeyQueue, TwoTapsWithinATickAreTwoPresses) {
  EXPECT_EQ(held_ticks({down(1ms, "A"), up(2ms, "A"), down(3ms, "A"), up(4ms, "A")}, 5), "10100");
}

TEST(KeyQueue, LettingGoForLessThanATickCounts) {
  EXPECT_EQ(held_ticks({down(0ms, "A"), up(21ms, "A"), down(22ms, "A")}, 5), "11011");
}

TEST(KeyQueue, AButtonIsHeldWhileEitherOfItsKeysIs) {
  EXPECT_EQ(held_ticks({down(0ms, "A"), down(10ms, "Left"), up(20ms, "A"), up(40ms, "Left")}, 5),
            "11110");
}

TEST(KeyQueue, IgnoresRepeatsStrayReleasesAndOtherKeys) {
  EXPECT_EQ(held_ticks(
                {up(0ms, "A"), down(1ms, "P"), down(10ms, "A"), down(20ms, "A"), up(30ms, "A")}, 5),
            "01100");
}

TEST(Bindings, NamedButtonsKeepTheirKeysAndOthersGetTheRest) {
  const auto bindings = default_bindings({.buttons = {"dash", "jump", "grab", "up"}});
  ASSERT_EQ(bindings.size(), 4U);
  EXPECT_EQ(bindings[0].keys, Keys{"X"});
  EXPECT_EQ(bindings[1].keys, Keys{"Space"});
  EXPECT_EQ(bindings[2].keys, Keys{"Z"});
  EXPECT_EQ(bindings[3].keys, (Keys{"Up", "W"}));
}

TEST(Bindings, TheMostButtonsThatAGameMayHaveGetAKeyEach) {
  GameInfo game{.axes = {"x", "y"}};
  while (game.buttons.size() < kMaxButtons) game.buttons.emplace_back(game.buttons.size() + 1, 'b');
  std::set<std::string> keys;
  for (const Binding& binding : default_bindings(game)) {
    keys.insert(binding.keys.begin(), binding.keys.end());
  }
  EXPECT_EQ(keys.size(), kMaxButtons + 8);
}

TEST(Bindings, ArrowsTiltTheAxisOfAGameWithoutDirectionButtons) {
  KeyQueue queue(default_bindings(testing::Lander::info()));
  for (const KeyEvent& event : {down(0ms, "Left"), down(10ms, "D"), up(20ms, "Left")}) {
    queue.push(event);
  }
  EXPECT_EQ(queue.take(10ms).axis(0), -1);
  EXPECT_EQ(queue.take(20ms).axis(0), 0);
  EXPECT_EQ(queue.take(30ms).axis(0), 1);
}

/// A game that is being recorded from time 0.
struct Recording {
  testing::Scratch scratch;
  std::string output = scratch.path("run.replay");
  GameType type = game_type<testing::Walker>();
  std::unique_ptr<Instance> game = type.start({});
  Take take{*game, type.info, make_header(type.info, {}), output, {}, 0ms};

  /// Each frame hears of the events before it.
  void play(std::span<const KeyEvent> events, int frames_per_second, Time length) {
    Time now{};
    for (int frame = 1; now < length; ++frame) {
      now = std::min(length, Time{frame * 1000 / frames_per_second});
      std::size_t heard = 0;
      while (heard < events.size() && events[heard].time < now) ++heard;
      take.advance(events.first(heard), now);
      events = events.subspan(heard);
    }
  }
};

Replay record(const std::vector<KeyEvent>& events, int frames_per_second) {
  Recording recording;
  recording.play(events, frames_per_second, 3s);
  recording.take.finish();
  return read_replay(recording.output);
}

std::vector<std::size_t> take_off_ticks(const Trace& trace) {
  const std::size_t on_floor = find_column(trace.fields, "on_floor").value();
  std::vector<std::size_t> ticks;
  for (std::size_t tick = 1; tick < trace.rows(); ++tick) {
    if (trace.at(tick - 1, on_floor) > trace.at(tick, on_floor)) ticks.push_back(tick);
  }
  return ticks;
}

TEST(Take, ATapShorterThanATickJumpsOnceLiveAndInTheReplay) {
  // Tick 11 lasts from 166.7 to 183.3 ms.
  const Replay replay = record({down(170ms, "Space"), up(175ms, "Space")}, 60);
  EXPECT_EQ(take_off_ticks(replay.trace), std::vector<std::size_t>{11});
  EXPECT_EQ(run_inputs(game_type<testing::Walker>(), replay.header.setup, replay.inputs).cells,
            replay.trace.cells);
}

TEST(Take, TheFrameRateDoesNotChangeTheTrajectory) {
  const std::vector<KeyEvent> events{
      down(40ms, "Right"), down(170ms, "Space"), up(175ms, "Space"),    up(1000ms, "Right"),
      down(1016ms, "A"),   up(1017ms, "A"),      down(1933ms, "Space"), down(1934ms, "Left"),
      up(2050ms, "Space"), up(2777ms, "Left")};
  const Replay at_60 = record(events, 60);
  EXPECT_EQ(at_60.inputs.size(), 180U);
  EXPECT_EQ(take_off_ticks(at_60.trace), (std::vector<std::size_t>{11, 116}));
  for (const int frames_per_second : {7, 30, 144, 240}) {
    const Replay other = record(events, frames_per_second);
    EXPECT_EQ(other.inputs, at_60.inputs) << frames_per_second;
    EXPECT_EQ(other.trace.cells, at_60.trace.cells) << frames_per_second;
  }
}

TEST(Take, ThePictureLiesBetweenTheLastTwoTicks) {
  Recording recording;
  recording.play(std::vector{down(0ms, "Right")}, 60, 100ms);
  // Ticks 5 and 6 ended at x = 10 and 12, and 5 ms is 0.3 of a tick.
  EXPECT_DOUBLE_EQ(bounds_of(recording.take.picture(105ms), Look::kCharacter).value().centre().x,
                   10.6);
}

TEST(Take, TheJournalIsNeverMoreThanASecondBehind) {
  Recording recording;
  for (Time now = 0ms; now < 3500ms; now += 110ms) {
    recording.take.advance({}, now);
    const Recovery recovery =
        recover_replay(recording.output + ".part", recording.scratch.path("recovered.replay"));
    EXPECT_LE(recording.take.ticks() - recovery.ticks, 60U) << now.count();
  }
}

}  // namespace
}  // namespace surefoot::viewer
