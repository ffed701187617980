#include "harness/engines/remote/remote_engine.hpp"

#include <algorithm>
#include <thread>

#include "harness/engines/bounds.hpp"
#include "harness/engines/remote/audit.hpp"
#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_play.hpp"
#include "harness/engines/remote/remote_session.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::remote {
namespace {

std::vector<LayerRole> count_by_look(const Drawing& drawing) {
  std::map<Look, std::size_t> counts;
  for (const Figure& figure : drawing.figures) ++counts[figure.look];
  std::vector<LayerRole> layers;
  layers.reserve(counts.size());
  for (const auto& [look, count] : counts) {
    layers.push_back({"shapes", std::string(look_name(look)), "the game's own", 0, count});
  }
  return layers;
}

}  // namespace

RemoteEngine::RemoteEngine(Program program) : program_(std::move(program)) {
  const Message reply = ask_describer({{"op", "describe"}});
  Description description = describer_->decode([&] {
    return read_description(reply.json, [&](std::string text) { return keep(std::move(text)); });
  });
  info_ = std::move(description.info);
  features_ = std::move(description.features);
  derived_keys_ = std::move(description.derived_keys);
  snapshot_bytes_ = description.snapshot_bytes;
}

Message RemoteEngine::ask_describer(const Json& request) {
  const std::scoped_lock lock(describer_mutex_);
  try {
    if (!describer_) describer_ = std::make_unique<Connection>(program_);
    return describer_->ask(request);
  } catch (const Error&) {
    describer_.reset();  // One bad level mustn't fail the others.
    throw;
  }
}

Engine::Features RemoteEngine::features() const {
  return {.snapshot_size = snapshot_bytes_,
          .draws = has("draw"),
          .describes_levels = has("draw") && has("levels"),
          .builds_levels = has("blockouts"),
          .has_window = has("play")};
}

std::unique_ptr<Session> RemoteEngine::start(const Setup& setup) {
  return std::make_unique<RemoteSession>(*this, setup);
}

std::unique_ptr<Session> RemoteEngine::start_in_used_process(const Setup& setup) {
  GameProcess process;
  {
    const std::scoped_lock lock(idle_mutex_);
    const auto found = std::ranges::find(idle_, setup.params, &GameProcess::params);
    if (found == idle_.end()) return nullptr;
    process = std::move(*found);
    idle_.erase(found);
  }
  return std::make_unique<RemoteSession>(*this, setup, std::move(process));
}

std::unique_ptr<Connection> RemoteEngine::new_process() {
  if (program_.describer_can_play) {
    const std::scoped_lock lock(describer_mutex_);
    if (describer_) return std::move(describer_);
  }
  return std::make_unique<Connection>(program_);
}

void RemoteEngine::note_failure(const Params& params, const Failure& failure) {
  const std::scoped_lock lock(hang_mutex_);
  if (failure.kind == Failure::Kind::kHung) hang_ = {params, failure};
}

void RemoteEngine::refuse_after_hang(const Params& params) {
  const std::scoped_lock lock(hang_mutex_);
  if (hang_ && hang_->first == params) throw GameError(hang_->second, kNotRun);
}

void RemoteEngine::keep_idle(GameProcess process) {
  const std::scoped_lock lock(idle_mutex_);
  idle_.push_front(std::move(process));
  if (idle_.size() > std::max(1U, std::thread::hardware_concurrency())) idle_.pop_back();
}

std::string RemoteEngine::level_name(const std::filesystem::path& level) const {
  return level.empty() ? "" : std::filesystem::absolute(level).string();
}

const Message& RemoteEngine::ask_for_level(const LevelRequest& request) {
  Json json{{"op", "level"}, {"path", level_name(request.path)}};
  if (request.spawn) json["spawn"] = exact(*request.spawn);
  if (request.goal) json["goal"] = exact(*request.goal);
  const std::string key = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::scoped_lock lock(describer_mutex_);
  const auto found = levels_.find(key);
  return found != levels_.end() ? found->second : levels_[key] = ask_describer(json);
}

std::string RemoteEngine::load_level(const LevelRequest& request, Warnings& warnings) {
  return has("levels") ? ask_for_level(request).data : Engine::load_level(request, warnings);
}

Layer RemoteEngine::level_settings(const std::filesystem::path& level) {
  if (!has("levels") || level.empty()) return {};
  try {
    return read_level_settings(ask_for_level({level}).json, level.string());
  } catch (const Json::exception& error) {
    throw Error(program_.place, describe_bad_reply("level", cause_of(error)));
  }
}

LevelDescription RemoteEngine::describe_level(const LevelRequest& request, Warnings& warnings) {
  const Setup setup{.level = load_level(request, warnings),
                    .params = resolve_tuning(info_, nullptr, {{level_settings(request.path)}})};
  const std::unique_ptr<Session> game = start(setup);
  LevelDescription level;
  game->draw_level(level.drawing);
  game->draw(level.drawing);
  level.shapes = level.drawing.figures.size();
  level.layers = count_by_look(level.drawing);
  for (const Figure& figure : level.drawing.figures) {
    if (figure.look != Look::kGoal || figure.points.empty()) continue;
    level.goals.push_back(bounds_around(figure.points));
  }
  std::vector<double> row(game->fields().size());
  game->observe(row);
  const auto x = find_column(game->fields(), info_.roles.x);
  const auto y = find_column(game->fields(), info_.roles.y);
  if (x && y) level.spawn = Vec2{row[*x], row[*y]};
  return level;
}

std::optional<std::string> RemoteEngine::build_level(const Blockout& blockout) {
  Json request{{"op", "blockout"}, {"spawn", exact(blockout.spawn)}, {"solids", Json::array()}};
  for (const Rect& solid : blockout.solids) request["solids"].push_back(exact(solid));
  return ask_describer(request).data;
}

std::vector<std::string> RemoteEngine::explain_nondeterminism(const Setup& setup,
                                                              std::span<const Input> inputs) {
  if (!has("audit")) return {};
  return compare_audits(audit_run(*this, setup, inputs), audit_run(*this, setup, inputs));
}

std::unique_ptr<LivePlay> RemoteEngine::play(const Setup& setup) {
  return start_live_play(*this, setup);
}

}  // namespace surefoot::remote
