#include "content/roles/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using Names = std::set<std::string>;

constexpr std::size_t kCoverSamples = 32;
// More would hide the rest of the output; the next appear as these are settled.
constexpr std::size_t kMostDoubts = 12;

std::string list_line(Role role, const Names& names) {
  std::string list;
  for (const std::string& name : names) {
    if (!name.empty()) list += (list.empty() ? "" : ", ") + toml_quoted(name);
  }
  return fmt::format("\n  {} = [{}]", name_of(role), list);
}

// Art that is drawn over the solids needs no role.
bool lies_on_solids(const CastLayer& cast, const Level& level) {
  const MapLayer& layer = *cast.layer;
  std::vector<Vec2> samples;
  std::vector<bool> in_question(layer.tiles.size() + 1);
  std::size_t total = 0;
  for (const Member& member : cast.members) {
    if (member.passed_over.role != Role::kSolid || member.verdict.role != Role::kNone) continue;
    if (member.object == nullptr) {
      in_question[member.index + 1] = true;
      total += member.cells;
    } else if (samples.size() < kCoverSamples) {
      samples.push_back(bounds_of(member.object->outline).centre());
    }
  }
  const std::size_t stride = total / kCoverSamples + 1;
  std::size_t seen = 0;
  for (const Chunk& chunk : layer.chunks) {
    for (std::size_t i = 0; total > 0 && i < chunk.cells.size(); ++i) {
      if (!in_question[chunk.cells[i]] || seen++ % stride != 0) continue;
      const std::size_t column = i % static_cast<std::size_t>(chunk.columns);
      const std::size_t row = i / static_cast<std::size_t>(chunk.columns);
      samples.push_back(layer.origin +
                        Vec2{(chunk.column + static_cast<double>(column) + 0.5) * layer.cell_size.x,
                             (chunk.row + static_cast<double>(row) + 0.5) * layer.cell_size.y});
    }
  }
  const std::size_t count = samples.size();
  for (const Solid& solid : level.solids) {
    if (samples.empty()) break;
    const Rect near = padded(bounds_of(solid.shape), layer.cell_size.y / 2 - 1);
    std::erase_if(samples, [&](Vec2 at) { return contains(near, Rect::spanning(at, at)); });
  }
  return samples.size() * 4 <= count;
}

// A list replaces the guess for its role, so advice must repeat all that the guess found.
class Adviser {
 public:
  Adviser(const std::vector<CastLayer>& layers, const Project& project)
      : layers_(layers), project_(project) {
    for (const auto& [role, names] : project.roles) names_[role].insert(names.begin(), names.end());
    for (const CastLayer& cast : layers) {
      for (const Member& member : cast.members) {
        names_[member.verdict.role].insert(member.verdict.name);
        names_[Role::kIce].insert(member.ice);
      }
    }
  }

  // The lines that give `name` the role, and keep the rest of the map as it is.
  std::string lines_for(Role role, const std::string& name) {
    Names names = role == Role::kSpawn ? Names{} : names_[role];
    names.insert(name);
    names.erase("");
    Names ignored = names_[Role::kIgnore];
    ignored.erase("");
    const std::size_t before = ignored.size();
    for (const CastLayer& cast : layers_) {
      if (would_join(cast, names, name)) ignored.insert(cast.layer->labels.name);
    }
    return "\n  [roles]" + list_line(role, names) +
           (ignored.size() > before ? list_line(Role::kIgnore, ignored) : "");
  }

  [[nodiscard]] const std::string& file() const { return project_.file; }

 private:
  // Whether a layer of scenery has tiles that answer to a name which is there for another layer.
  static bool would_join(const CastLayer& cast, const Names& names, const std::string& wanted) {
    bool joins = false;
    for (const Member& member : cast.members) {
      if (member.verdict.role != Role::kNone || cast.layer->labels.name == wanted) return false;
      joins = joins || std::any_of(names.begin(), names.end(), [&](const std::string& name) {
                return member.object == nullptr && answers_to(*member.labels.front(), name);
              });
    }
    return joins && (cast.is_scenery || wanted.empty());
  }

  const std::vector<CastLayer>& layers_;
  const Project& project_;
  std::map<Role, Names> names_;
};

Verdict possible_goal(const CastLayer& cast, const Member& member) {
  if (member.object == nullptr) return {};
  const Clue* clue = find_clue(member.clues, sense::kTrigger);
  if (clue != nullptr) return {Role::kGoal, "", clue->name};
  if (find_clue(cast.clues, sense::kTrigger) == nullptr) return {};
  const std::string& name = member.object->labels.name;
  return {Role::kGoal, "", name.empty() ? cast.layer->labels.name : name};
}

}  // namespace

std::vector<LayerRole> summarise(const std::vector<CastLayer>& layers) {
  std::vector<LayerRole> rows;
  for (const CastLayer& cast : layers) {
    const std::string& name = cast.layer->labels.name;
    std::map<std::pair<Role, std::string>, LayerRole> parts;
    const Member* last = nullptr;
    for (const Member& member : cast.members) {
      const Role role = member.verdict.role;
      if (last != nullptr && last->index == member.index && last->verdict.role == role) continue;
      last = &member;
      std::string rule = member.verdict.rule;
      if (rule.empty()) rule = cast.is_scenery ? "named like scenery" : "no rule gives it a role";
      if (!member.ice.empty() && role != Role::kIce) rule += ", and ice by '" + member.ice + "'";
      LayerRole& row =
          parts.try_emplace({role, rule}, LayerRole{name, name_of(role), rule}).first->second;
      row.cells += member.cells;
      row.objects += member.object != nullptr ? 1 : 0;
    }
    for (auto& part : parts) rows.push_back(std::move(part.second));
    if (parts.empty()) {
      const bool is_image = cast.layer->kind == LayerKind::kImage;
      rows.push_back({name, name_of(Role::kNone), is_image ? "an image" : "empty"});
    }
  }
  return rows;
}

void warn_of_doubts(const std::vector<CastLayer>& layers, const Level& level,
                    const Project& project, const std::string& place, Warnings& warnings) {
  Adviser adviser(layers, project);
  const bool wants_goal =
      level.goals.empty() && !project.goal && !project.roles.contains(Role::kGoal);
  int best_spawn = 0;
  for (const CastLayer& cast : layers) {
    for (const Member& member : cast.members) best_spawn = std::max(best_spawn, member.spawn_rank);
  }
  std::set<std::pair<Role, std::string>> told;
  const auto is_news = [&](Role role, const std::string& name) {
    return told.size() < kMostDoubts && told.emplace(role, name).second;
  };
  for (const CastLayer& cast : layers) {
    const std::string& layer = cast.layer->labels.name;
    const bool is_art = lies_on_solids(cast, level);
    for (const Member& member : cast.members) {
      const Verdict& verdict = member.verdict;
      const bool is_moot =
          (verdict.role == Role::kSpawn && (project.spawn || member.spawn_rank < best_spawn)) ||
          (verdict.role == Role::kGoal && project.goal);
      if (verdict.doubtful && !is_moot && is_news(verdict.role, verdict.name)) {
        warnings.push_back(
            fmt::format("{}: layer '{}': guessed {} ({}); confirm or correct that in {}:{}", place,
                        layer, name_of(verdict.role), verdict.rule, adviser.file(),
                        adviser.lines_for(verdict.role, verdict.name)));
      }
      if (verdict.role != Role::kNone) continue;
      Verdict missed = member.passed_over;
      if (missed.role == Role::kSolid && is_art) missed = {};
      if (missed.role == Role::kNone && wants_goal) missed = possible_goal(cast, member);
      // A tile's own name would reach other layers too.
      if (missed.role == Role::kSolid && member.object == nullptr &&
          cast.layer->kind != LayerKind::kIntGrid) {
        missed.name = layer;
      }
      if (missed.role == Role::kNone || !is_news(missed.role, missed.name)) continue;
      const bool is_point = member.shapes.front().points.size() < 2 && missed.role != Role::kGoal;
      const std::string what = missed.name == layer ? "some of it" : "'" + missed.name + "'";
      if (is_point) {
        warnings.push_back(fmt::format(
            "{}: layer '{}': points can't be solid, and are left out; give them a size, or add to "
            "{}:{}",
            place, layer, adviser.file(), adviser.lines_for(Role::kIgnore, missed.name)));
      } else {
        warnings.push_back(fmt::format(
            "{}: layer '{}': {} may have the role {}, but is left out; list it under 'ignore', or "
            "add to {}:{}",
            place, layer, what, name_of(missed.role), adviser.file(),
            adviser.lines_for(missed.role, missed.name)));
      }
    }
  }
}

Warnings unmatched_names(const std::vector<CastLayer>& layers, const Project& project,
                         const std::string& place) {
  if (project.roles.empty()) return {};
  std::set<const Labels*> all;
  for (const CastLayer& cast : layers) {
    all.insert(&cast.layer->labels);
    for (const Member& member : cast.members)
      all.insert(member.labels.begin(), member.labels.end());
  }
  Names known;
  for (const Labels* labels : all) {
    known.insert(labels->name);
    known.insert(labels->classes.begin(), labels->classes.end());
    for (const auto& property : labels->properties) known.insert(property.first);
  }
  known.erase("");
  Warnings notes;
  for (const auto& [role, names] : project.roles) {
    for (const std::string& name : names) {
      const auto answers = [&](const Labels* labels) { return answers_to(*labels, name); };
      if (std::any_of(all.begin(), all.end(), answers)) continue;
      notes.push_back(fmt::format("{}: nothing here is called '{}', which {} lists as {}; {}",
                                  place, name, project.file, name_of(role),
                                  suggest(name, std::vector(known.begin(), known.end()))));
    }
  }
  return notes;
}

}  // namespace surefoot
