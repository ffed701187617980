#include "viewer/watch/run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/compare/row_matcher.hpp"
#include "surefoot/harness/divergence.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "viewer/paint/pose.hpp"
#include "viewer/paint/shapes.hpp"

namespace surefoot::viewer::watch {
namespace {

namespace fs = std::filesystem;

/// Adds to `run` all that follows from `rows`, apart from the trace.
void derive_from_rows(Run& run, const Roles& roles, Tick first_tick, std::span<const double> rows) {
  const std::vector<Field>& fields = run.trace.fields;
  run.events.observe(first_tick, rows);
  follow_fate(run.fate, roles, fields, first_tick, rows);
  const auto x = find_column(fields, roles.x);
  const auto y = find_column(fields, roles.y);
  if (!x || !y) return;
  for (std::size_t row = 0; row < rows.size(); row += fields.size()) {
    const Vec2 feet{rows[row + *x], rows[row + *y]};
    run.path.push_back(feet);
    if (!is_finite(feet)) continue;
    const Rect spot = Rect::spanning(feet, feet);
    run.bounds = united(run.bounds.value_or(spot), spot);
  }
}

std::vector<Expectation> stated_intent(const GameType& game, const Recording& recording,
                                       const fs::path& file, Warnings& warnings) {
  Script script = read_script(file, game.info);
  set_scope(script.expectations, game.info.roles, recording.header.setup.params);
  if (!script.searches.empty()) {
    warnings.push_back(script.searches.front().line.place +
                       ": only `test` searches, so the verdict here leaves this line out");
  }
  // Refuses a line that makes no sense for today's fields.
  const IntentChecker bound(script.expectations, game.start(recording.header.setup)->fields());
  if (check_script_length(script, file, recording.header.tick_rate) == recording.inputs.size() &&
      expand(script.holds) == recording.inputs) {
    return script.expectations;
  }
  const auto is_timed = [](const Expectation& line) { return line.when == When::kNow; };
  if (std::erase_if(script.expectations, is_timed) > 0) {
    warnings.push_back(fmt::format(
        "{}: its inputs aren't the replay's, so only its `never` and `eventually` lines count",
        file.string()));
  }
  return script.expectations;
}

std::optional<std::string> text_of(const Trace& trace, const std::string& field, Tick tick) {
  const auto column = find_column(trace.fields, field);
  if (!column || tick >= trace.rows()) return std::nullopt;
  return reading_of(trace.fields[*column], trace.at(tick, *column)).text;
}

}  // namespace

void Run::reset(const Roles& roles, std::vector<Field> fields) {
  events = EventLanes(roles, fields);
  trace.fields = std::move(fields);
  trace.cells.clear();
  path.clear();
  bounds.reset();
  fate = {};
}

void Run::append(const Roles& roles, std::span<const double> rows) {
  derive_from_rows(*this, roles, trace.rows(), rows);
  trace.cells.insert(trace.cells.end(), rows.begin(), rows.end());
}

std::optional<Vec2> Run::position(Tick tick) const {
  if (path.empty()) return std::nullopt;
  const Vec2 feet = path[std::min<Tick>(tick, path.size() - 1)];
  return is_finite(feet) ? std::optional(feet) : std::nullopt;
}

Drawing silhouette_of(const Instance& game, const Roles& roles) {
  const auto x = find_column(game.fields(), roles.x);
  const auto y = find_column(game.fields(), roles.y);
  if (!x || !y) return {};
  const std::vector<double> row = present_row(game);
  Drawing drawing;
  game.draw(drawing);
  std::erase_if(drawing.figures, [](const Figure& it) { return it.look != Look::kCharacter; });
  return translated(std::move(drawing), -Vec2{row[*x], row[*y]});
}

Recording load_recording(const GameType& game, const fs::path& file) {
  Replay replay = read_replay(file);
  check_replay_fits(game.info, replay.header, file.string());
  translate_inputs(replay.inputs, replay.header.controls, controls_of(game.info), file.string());

  const Roles& roles = game.info.roles;
  Run run{.trace = std::move(replay.trace)};
  run.events = EventLanes(roles, run.trace.fields);
  derive_from_rows(run, roles, 0, run.trace.cells);
  try {
    run.silhouette = silhouette_of(*game.start(replay.header.setup), roles);
  } catch (const Error& error) {
    throw Error(file.string(), error.what());
  }
  return {file, std::move(replay.header), std::move(replay.inputs), std::move(run)};
}

std::vector<Expectation> load_intent(const GameType& game, const Recording& recording,
                                     Warnings& warnings) {
  std::vector<Expectation> intent;
  const fs::path script = fs::path(recording.file).replace_extension(".inputs");
  if (std::error_code unreadable; fs::exists(script, unreadable)) {
    try {
      intent = stated_intent(game, recording, script, warnings);
    } catch (const Error& error) {
      warnings.push_back(fmt::format("{}; its `expect` lines don't count", error.what()));
    }
  }
  const std::vector<Expectation> implied =
      inferred_intent(recording.run.fate, game.info.roles, intent, recording.run.trace.rows() - 1);
  intent.insert(intent.end(), implied.begin(), implied.end());
  return intent;
}

std::optional<Divergence> divergence_between(const Run& expected, const Run& actual) {
  const RowMatcher matcher(expected.trace.fields, actual.trace.fields, "", GoneFields::kIgnore);
  auto divergence = matcher.compare(0, expected.trace.cells, actual.trace.cells);
  if (divergence || expected.trace.rows() == actual.trace.rows()) return divergence;
  return length_divergence(expected.trace.rows() - 1, actual.trace.rows() - 1);
}

std::vector<FieldPair> pair_fields(const Trace& recorded, const Trace& other, Tick tick) {
  std::vector<FieldPair> pairs;
  const auto add = [&](const Field& field) {
    FieldPair pair{field.name, text_of(recorded, field.name, tick),
                   text_of(other, field.name, tick), field.kind == FieldKind::kNumber};
    pair.differs = pair.recorded && pair.other && pair.recorded != pair.other;
    pairs.push_back(std::move(pair));
  };
  for (const Field& field : recorded.fields) add(field);
  for (const Field& field : other.fields) {
    if (!find_column(recorded.fields, field.name)) add(field);
  }
  return pairs;
}

}  // namespace surefoot::viewer::watch
