// The checks that make the reference run.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "harness/engines/remote/remote_session.hpp"
#include "harness/engines/remote/replies.hpp"
#include "harness/suite/conformance/check.hpp"

namespace surefoot::conformance {
namespace {

/// Holds of a few ticks each. It goes one way for a while and then the other, so that fields both
/// rise and fall, and it leaves out buttons that may pause or quit.
std::vector<Input> varied_inputs(const remote::RemoteEngine& engine) {
  constexpr std::size_t kLongestHold = 9;
  constexpr std::size_t kTicksEachWay = 30;
  const GameInfo& game = engine.info();
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same inputs every time.
  std::vector<Input> inputs;
  while (inputs.size() < Subject::kTicks) {
    const bool goes_right = inputs.size() / kTicksEachWay % 2 == 0;
    Input input;
    for (std::size_t i = 0; i < game.buttons.size(); ++i) {
      const std::string& name = game.buttons[i];
      const bool steers = name == game.roles.left || name == game.roles.right;
      input.set_button(i, steers ? (name == game.roles.right) == goes_right
                                 : engine.moves_character(name) && random() % 3 == 0);
    }
    for (std::size_t i = 0; i < game.axes.size(); ++i) {
      const auto tilt = static_cast<std::int16_t>(random() % kAxisScale);
      const bool is_positive = goes_right || game.axes[i].ends_with("-strength");
      input.axes[i] = static_cast<std::int16_t>(is_positive ? tilt : -tilt);
    }
    inputs.insert(inputs.end(), 1 + random() % kLongestHold, input);
  }
  inputs.resize(Subject::kTicks);
  return inputs;
}

void check_level_request(Subject& subject) {
  const remote::Json request{{"op", "level"},
                             {"path", subject.engine.level_name(subject.level_path)}};
  Client client(subject);
  const remote::Message reply = client.connection().ask(request);
  const Layer settings =
      client.connection().decode([&] { return remote::read_level_settings(reply.json, ""); });
  for (const Setting& setting : settings) {
    if (find_param(subject.engine.info(), setting.key) != nullptr) continue;
    throw Mismatch(fmt::format("it overrides '{}', which isn't described", setting.key));
  }
  if (Client(subject).connection().ask(request).data != reply.data) {
    throw Mismatch("another process gives other data");
  }
}

void check_start(Subject& subject) {
  remote::RemoteEngine& engine = subject.engine;
  Warnings warnings;
  subject.setup = {.level = engine.load_level({subject.level_path}, warnings),
                   .params = resolve_tuning(engine.info(), nullptr,
                                            {{engine.level_settings(subject.level_path)}})};
  std::erase_if(subject.setup.params,
                [&](const auto& param) { return engine.follows_other_keys(param.first); });
  Client client(subject);
  subject.fields = remote::start_new_game(engine, client.connection(), subject.setup, false);
  subject.columns = all_columns(subject.fields);

  const auto expect_role = [&](const std::string& name, FieldKind kind, const char* kind_name) {
    const auto column = find_column(subject.fields, name);
    if (name.empty() || (column && subject.fields[*column].kind == kind)) return;
    throw Mismatch(fmt::format("a role names '{}', which is no {} field", name, kind_name));
  };
  const Roles& roles = engine.info().roles;
  for (const std::string& name : {roles.x, roles.y})
    expect_role(name, FieldKind::kNumber, "number");
  for (const std::string& name : {roles.on_floor, roles.dead, roles.finished}) {
    expect_role(name, FieldKind::kFlag, "flag");
  }
}

void check_rows(Subject& subject) {
  subject.inputs = varied_inputs(subject.engine);
  Client client(subject, subject.setup);
  subject.cells = client.play(subject.part(0, Subject::kTicks));
  // It takes another request to show a reply too many.
  client.play(subject.part(0, 0));
  for (std::size_t i = 0; i < subject.cells.size(); ++i) {
    // Ordinary numbers turn into such tiny ones when their bytes are reversed.
    const int kind = std::fpclassify(subject.cells[i]);
    const bool is_first_row = i < subject.fields.size();
    if (kind != FP_NAN && (kind != FP_SUBNORMAL || !is_first_row)) continue;
    throw Mismatch(fmt::format("'{}' is {} at tick {}; is the byte order right?",
                               subject.fields[i % subject.fields.size()].name, subject.cells[i],
                               i / subject.fields.size()));
  }
}

void check_determinism(Subject& subject) {
  Client(subject, subject.setup).expect_part(0, Subject::kTicks, "in a second process");
  if (!subject.engine.program().describer_can_play) return;
  Client client(subject);
  client.connection().ask({{"op", "describe"}});
  if (subject.engine.has("levels")) {
    client.connection().ask(
        {{"op", "level"}, {"path", subject.engine.level_name(subject.level_path)}});
  }
  client.start(subject.setup);
  client.expect_part(0, Subject::kTicks, "in a process that was first asked to describe");
}

void check_inputs(Subject& subject) {
  const GameInfo& game = subject.engine.info();
  if (game.buttons.empty() && game.axes.empty()) throw NotApplicable("it has no controls");
  const std::vector<Input> idle(Subject::kTicks);
  if (same_bits(
          subject.cells,
          Client(subject, subject.setup).play({.inputs = idle, .columns = subject.columns}))) {
    throw Mismatch("the same rows as when nothing is held");
  }
}

}  // namespace

std::vector<Check> basic_checks() {
  return {
      {"level", "levels", "the same data for the same request, and only described params",
       check_level_request, "levels"},
      {"start", "start", "a list of fields, among them those that the roles name", check_start},
      {"rows", "run", "one reply: a row before the first tick, and one after each", check_rows},
      {"determinism", "start", "the same rows for the same setup and inputs", check_determinism},
      {"inputs", "run", "rows that depend on what is held", check_inputs},
  };
}

}  // namespace surefoot::conformance
