// The checks of what a client may declare in `features`.

#include <array>

#include "harness/engines/remote/audit.hpp"
#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_session.hpp"
#include "harness/engines/remote/replies.hpp"
#include "harness/suite/conformance/check.hpp"

namespace surefoot::conformance {
namespace {

constexpr std::size_t kEnd = Subject::kTicks;

void check_from_start(Subject& subject) {
  Client client(subject, subject.setup);
  Rollout again = subject.part(0, kEnd);
  client.play(again);
  again.from = Rollout::From::kFreshGame;
  subject.expect_same(subject.cells, client.play(again), 0, "after a restart");
  subject.expect_same(subject.cells, client.play(again), 0, "after a second restart");
}

void check_second_start(Subject& subject) {
  Setup reseeded = subject.setup;
  ++reseeded.seed;
  Rollout whole = subject.part(0, kEnd);
  Client client(subject, subject.setup);
  client.play(whole);
  for (const Setup& setup : {subject.setup, reseeded}) {
    const auto reply = client.connection().ask(remote::encode_start(setup, false), setup.level);
    if (reply.json.contains("restart")) return;
    if (client.connection().decode([&] { return remote::read_fields(reply.json); }) !=
        subject.fields) {
      throw Mismatch("the fields differ from those of the first start");
    }
    const Cells expected = Client(subject, setup).play(whole);
    const std::string when = "after another start, with seed " + std::to_string(setup.seed);
    subject.expect_same(expected, client.play(whole), 0, when);
    Rollout again = whole;
    again.from = Rollout::From::kFreshGame;
    subject.expect_same(expected, client.play(again), 0, when + " and a restart");
  }
}

void keep_part(const Subject& subject, Client& client, std::size_t from, std::size_t to,
               std::size_t slot) {
  Rollout rollout = subject.part(from, to);
  rollout.keep = slot;
  subject.expect_same(subject.rows(from, to), client.play(rollout), from, "with 'keep'");
}

void expect_snapshot(const Subject& subject, Client& client, std::size_t slot, std::size_t tick) {
  Rollout rollout = subject.part(tick, kEnd);
  rollout.from = Rollout::From::kSnapshot;
  rollout.snapshot = slot;
  subject.expect_same(subject.rows(tick, kEnd), client.play(rollout), tick,
                      "from the snapshot of tick " + std::to_string(tick));
}

void check_snapshots(Subject& subject) {
  // Often enough to fall within jumps, and on the ticks around a press.
  constexpr std::size_t kStride = 7;
  constexpr std::size_t kCount = kEnd / kStride;
  Client client(subject, subject.setup);
  keep_part(subject, client, 0, 0, 0);
  for (std::size_t slot = 1; slot < kCount; ++slot) {
    keep_part(subject, client, (slot - 1) * kStride, slot * kStride, slot);
  }
  // The second time shows a snapshot that playing on has changed.
  for (std::size_t i = 0; i < 2 * kCount; ++i) {
    expect_snapshot(subject, client, i % kCount, i % kCount * kStride);
  }
  keep_part(subject, client, kEnd, kEnd, 1);
  expect_snapshot(subject, client, 1, kEnd);
}

void check_release(Subject& subject) {
  constexpr std::size_t kStep = 20;
  constexpr std::size_t kUnusedSlot = 99;
  Client client(subject, subject.setup);
  keep_part(subject, client, 0, kStep, 1);
  keep_part(subject, client, kStep, 2 * kStep, 2);
  Rollout rollout = subject.part(2 * kStep, 3 * kStep);
  rollout.keep = 2;
  remote::Json request = client.request({&rollout, 1});
  request["release"] = {2, kUnusedSlot};
  client.connection().send(request);
  static_cast<void>(client.receive(rollout));
  expect_snapshot(subject, client, 1, kStep);
  expect_snapshot(subject, client, 2, 3 * kStep);
}

void check_draw(Subject& subject) {
  constexpr std::size_t kStep = kEnd / 4;
  Client client(subject, subject.setup);
  Drawing drawing;
  for (std::size_t tick = 0; tick < kEnd; tick += kStep) {
    for (const bool level : {true, false}) {
      const auto reply = client.connection().ask({{"op", "draw"}, {"level", level}});
      client.connection().decode([&] { remote::read_figures(reply.json, drawing); });
    }
    client.expect_part(tick, tick + kStep, "after drawing");
  }
  if (drawing.figures.empty()) throw Mismatch("no figure at all");
}

void check_spawn_and_goal(Subject& subject) {
  const remote::Json plain{{"op", "level"},
                           {"path", subject.engine.level_name(subject.level_path)}};
  const std::array<std::pair<std::string, remote::Json>, 2> changes{
      {{"spawn", remote::exact(Vec2{37, -41})}, {"goal", remote::exact(Rect{37, -41, 53, -9})}}};
  for (const auto& [key, value] : changes) {
    remote::Json request = plain;
    request[key] = value;
    try {
      if (Client(subject).connection().ask(request).data != subject.setup.level) continue;
      throw Mismatch("the same level as without '" + key + "'");
    } catch (const remote::GameError& error) {
      if (error.failure().kind != remote::Failure::Kind::kSentError) throw;
    }
  }
}

void check_blockout(Subject& subject) {
  const auto build = [&](double floor) {
    return *subject.engine.build_level({.spawn = {0, floor}, .solids = {{-512, floor, 512, 256}}});
  };
  Setup setup = subject.setup;
  setup.level = build(0);
  if (setup.level == build(64)) throw Mismatch("the same level for two different requests");
  // A bare level may have other fields.
  Client client(subject);
  static_cast<void>(remote::start_new_game(subject.engine, client.connection(), setup, false));
  client.play({.inputs = subject.inputs});
}

void check_audit(Subject& subject) {
  const auto audit = [&] {
    Client client(subject);
    client.start(subject.setup, true);
    client.expect_part(0, kEnd, "with 'audit' on");
    return remote::Audit{.changes = remote::ask_for_audit(client.connection()).changes};
  };
  const remote::Audit first = audit();
  if (first.changes.empty()) throw Mismatch("no change at all");
  const std::vector<std::string> differences = remote::compare_audits(first, audit());
  if (!differences.empty()) throw Mismatch("in two equal runs, " + differences.front());
}

void check_timing(Subject& subject) {
  constexpr std::size_t kHalf = kEnd / 2;
  Client client(subject, subject.setup);
  const Rollout rollout{.inputs = subject.part(0, kHalf).inputs};
  remote::Json request = client.request({&rollout, 1});
  request["timed"] = true;
  const remote::Message reply = client.connection().ask(request);
  client.connection().decode([&] { return remote::read_seconds(reply.json); });
  client.expect_part(kHalf, kEnd, "after a timed rollout");
}

}  // namespace

std::vector<Check> feature_checks() {
  return {
      {"from-start", "restart", "the rows of a new process", check_from_start, "restart"},
      {"second-start", "restart", R"(the rows of a new process, or {"restart": true})",
       check_second_start, "restart"},
      {"snapshots", "snapshots", "the same rows from a snapshot, every time", check_snapshots,
       "snapshots"},
      {"release", "snapshots", "only the listed snapshots are freed, and before the rollouts",
       check_release, "snapshots"},
      {"draw", "draw", "valid figures, and no change to the game", check_draw, "draw"},
      {"spawn-and-goal", "levels", "another level for a 'spawn' or a 'goal', or an error",
       check_spawn_and_goal, "levels"},
      {"blockout", "blockouts", "a level of those solids, which can be played", check_blockout,
       "blockouts"},
      {"audit", "audit", "the same changes for the same run", check_audit, "audit"},
      {"timing", "timing", "the seconds of a timed rollout, which plays as any other", check_timing,
       "timing"},
  };
}

}  // namespace surefoot::conformance
