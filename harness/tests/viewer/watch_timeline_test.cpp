// The playhead, the timeline's data and the thinning of paths.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "viewer/watch/lanes.hpp"
#include "viewer/watch/thin_path.hpp"

namespace surefoot::viewer::watch {
namespace {

std::mt19937 random() {
  return std::mt19937(7);
}  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable.

TEST(Transport, PlaysAtItsSpeedHoweverTimeIsCut) {
  Transport transport(1000, 60);
  transport.advance(Time{100});
  EXPECT_EQ(transport.tick(), 0);
  transport.toggle();
  for (int i = 0; i < 1000; ++i) transport.advance(Time{1});
  EXPECT_EQ(transport.tick(), 60);
  transport.shift_speed(-2);
  for (int i = 0; i < 100; ++i) transport.advance(Time{10});
  EXPECT_EQ(transport.tick(), 75);
}

TEST(Transport, StopsAtEitherEndAndPlaysAgainFromTheStart) {
  Transport transport(20, 60);
  transport.toggle();
  transport.step(-1);
  EXPECT_EQ(transport.tick(), 0);
  EXPECT_FALSE(transport.playing());
  transport.shift_speed(99);
  transport.toggle();
  transport.advance(Time{400});
  EXPECT_EQ(transport.tick(), 20);
  EXPECT_FALSE(transport.playing());
  transport.toggle();
  EXPECT_EQ(transport.tick(), 0);
}

TEST(Lanes, AnInputIsOnTheTickThatItLedTo) {
  const std::vector<Input> inputs{{1, {-5}}, {1, {0}}, {0, {7}}, {1, {7}}};
  const auto lanes = input_lanes({.buttons = {"jump"}, .axes = {"x"}}, inputs);
  ASSERT_EQ(lanes.size(), 3);
  EXPECT_EQ(lanes[0].intervals, (std::vector<Interval>{{1, 3}, {4, 5}}));
  EXPECT_EQ(lanes[1].intervals, (std::vector<Interval>{{1, 2}}));
  EXPECT_EQ(lanes[2].name, "x+");
  EXPECT_EQ(lanes[2].intervals, (std::vector<Interval>{{3, 5}}));
}

TEST(Lanes, EachMemberOfASetHasOneAcrossBatches) {
  const std::vector<Field> fields{{"alive", FieldKind::kFlag},
                                  {"events", FieldKind::kSet, {"jump", "land"}}};
  EventLanes events({.on_floor = "alive"}, fields);
  events.observe(0, std::vector<double>{1, 0, 1, 3});
  events.observe(2, std::vector<double>{0, 2, 1, 4});
  ASSERT_EQ(events.lanes().size(), 3);
  EXPECT_EQ(events.lanes()[0].intervals, (std::vector<Interval>{{0, 2}, {3, 4}}));
  EXPECT_EQ(events.lanes()[1].intervals, (std::vector<Interval>{{1, 2}}));
  EXPECT_EQ(events.lanes()[2].intervals, (std::vector<Interval>{{1, 3}}));
}

TEST(Lanes, AnHourIsDecimatedAsByJoiningOneAtATime) {
  std::mt19937 roll = random();
  Lane lane;
  for (Tick tick = 5; tick < 216'000; tick += 3 + roll() % (roll() % 50 == 0 ? 900 : 20)) {
    lane.intervals.push_back({tick, tick + 1 + roll() % 2});
  }
  for (const Interval view : {Interval{0, 216'000}, Interval{100'003, 100'900}}) {
    const Tick grain = (view.end - view.first) / 600;
    std::vector<Interval> expected;
    for (const Interval whole : lane.intervals) {
      const Interval part{std::max(whole.first, view.first), std::min(whole.end, view.end)};
      if (part.first >= part.end) continue;
      if (expected.empty() || part.first - expected.back().end >= grain) expected.push_back(part);
      expected.back().end = part.end;
    }
    EXPECT_EQ(visible_intervals(lane, view, grain), expected);
    EXPECT_GT(expected.size(), 1);
  }
}

TEST(TimeView, ZoomsAboutThePointerAndStaysInTheRun) {
  TimeView view(999);
  EXPECT_EQ(view.tick_at(1), 999);
  view.zoom(10, 0.25);
  EXPECT_EQ(view.ticks(), (Interval{225, 325}));
  view.reveal(300);
  EXPECT_EQ(view.ticks(), (Interval{225, 325}));
  view.reveal(999);
  EXPECT_EQ(view.ticks(), (Interval{900, 1000}));
  view.zoom(0.001, 0.5);
  EXPECT_EQ(view.ticks(), (Interval{0, 1000}));

  TimeView empty(0);
  empty.zoom(2, 0.5);
  EXPECT_EQ(empty.tick_at(0.9), 0);
}

TEST(TimeView, RulesInRoundTimes) {
  EXPECT_EQ(ruler_step(12, 60), 15);
  EXPECT_EQ(ruler_step(12, 50), 50);
  EXPECT_EQ(ruler_step(30'000, 60), 36'000);
  EXPECT_EQ(format_time(4050, 60), "1:07.50");
}

double distance_to(const std::vector<std::vector<Vec2>>& lines, Vec2 point) {
  double nearest = INFINITY;
  for (const auto& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec2 along = line[i] - line[i - 1];
      const double part = std::clamp(dot(point - line[i - 1], along) / dot(along, along), 0.0, 1.0);
      const Vec2 off = point - (line[i - 1] + along * part);
      nearest = std::min(nearest, std::sqrt(dot(off, off)));
    }
  }
  return nearest;
}

TEST(ThinPath, StaysWithinItsToleranceOfEveryPointInView) {
  std::mt19937 roll = random();
  std::uniform_real_distribution<double> push(-0.1, 0.1);
  std::vector<Vec2> path{{0, 0}};
  Vec2 velocity;
  for (int tick = 0; tick < 4000; ++tick) {
    velocity += Vec2{push(roll), push(roll)} - path.back() * 0.0003 - velocity * 0.01;
    path.push_back(path.back() + velocity);
  }
  const Rect view{-20, -20, 20, 20};
  const auto lines = thin_path(path, view, 1);
  EXPECT_GT(lines.size(), 1);
  for (const Vec2 point : path) {
    if (!contains(view, Rect::spanning(point, point))) continue;
    ASSERT_LE(distance_to(lines, point), 1);
  }
}

TEST(ThinPath, KeepsOnlyTheTurnsOfAWalkAndBreaksAtNan) {
  const std::vector<Vec2> path{{0, 0}, {5, 0},   {9, 0}, {9, 0}, {4, 0},
                               {2, 0}, {NAN, 0}, {1, 1}, {1, 7}};
  EXPECT_EQ(thin_path(path, {0, 0, 10, 10}, 1),
            (std::vector<std::vector<Vec2>>{{{0, 0}, {9, 0}, {2, 0}}, {{1, 1}, {1, 7}}}));
}

TEST(ThinPath, PaintsTheSameGroundOnlyOnce) {
  const std::vector<std::vector<Vec2>> lines{{{1, 1}, {9, 1}, {1, 1.5}, {9, 1.2}, {9, 9}, {30, 9}}};
  EXPECT_EQ(without_overdraw(lines, {0, 0, 10, 10}, 2),
            (std::vector<std::vector<Vec2>>{{{1, 1}, {9, 1}}, {{9, 1.2}, {9, 9}, {30, 9}}}));
}

}  // namespace
}  // namespace surefoot::viewer::watch
