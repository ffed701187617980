// Tells the user what became of a map, and how to settle what was doubtful.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "content/roles/assignment.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using Names = std::set<std::string>;

constexpr std::size_t kCoverSamples = 32;
// More would hide the rest of the output; the next appear as these are settled.
constexpr std::size_t kMostDoubts = 12;
// Each takes a pass over the solids. Any further layer that may be ground is warned of.
constexpr int kMostArtLayers = 100;

std::string list_line(Role role, const Names& names) {
  std::string list;
  for (const std::string& name : names) {
    if (!name.empty()) list += (list.empty() ? "" : ", ") + toml_quoted(name);
  }
  return fmt::format("\n  {} = [{}]", name_of(role), list);
}

bool is_left_out_ground(const Member& member) {
  return member.passed_over.role == Role::kSolid && member.decision.role == Role::kNone;
}

// Art that is drawn over the solids needs no role.
bool lies_on_solids(const RoleLayer& layer, const Level& level) {
  const MapLayer& source = *layer.source;
  std::vector<Vec2> samples;
  std::vector<bool> in_question(source.tiles.size() + 1);
  std::size_t total = 0;
  for (const Member& member : layer.members) {
    if (!is_left_out_ground(member)) continue;
    if (member.object == nullptr) {
      in_question[member.index + 1] = true;
      total += member.cells;
    } else if (samples.size() < kCoverSamples) {
      samples.push_back(bounds_of(member.object->outline).centre());
    }
  }
  const std::size_t stride = total / kCoverSamples + 1;
  std::size_t seen = 0;
  for (const Chunk& chunk : source.chunks) {
    for (std::size_t i = 0; total > 0 && i < chunk.cells.size(); ++i) {
      if (!in_question[chunk.cells[i]] || seen++ % stride != 0) continue;
      const std::size_t column = i % static_cast<std::size_t>(chunk.columns);
      const std::size_t row = i / static_cast<std::size_t>(chunk.columns);
      samples.push_back(
          source.origin +
          Vec2{(chunk.column + static_cast<double>(column) + 0.5) * source.cell_size.x,
               (chunk.row + static_cast<double>(row) + 0.5) * source.cell_size.y});
    }
  }
  const std::size_t count = samples.size();
  for (const Solid& solid : level.solids) {
    if (samples.empty()) break;
    const Rect near = padded(bounds_of(solid.shape), source.cell_size.y / 2 - 1);
    std::erase_if(samples, [&](Vec2 at) { return contains(near, Rect::spanning(at, at)); });
  }
  return samples.size() * 4 <= count;
}

// A list replaces the guess for its role, so a suggestion must repeat all that the guess found.
class Suggestions {
 public:
  Suggestions(const std::vector<RoleLayer>& layers, const Project& project)
      : layers_(layers), project_(project) {
    for (const auto& [role, names] : project.roles) names_[role].insert(names.begin(), names.end());
    for (const RoleLayer& layer : layers) {
      for (const Member& member : layer.members) {
        names_[member.decision.role].insert(member.decision.name);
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
    for (const RoleLayer& layer : layers_) {
      if (would_join(layer, names, name)) ignored.insert(layer.source->labels.name);
    }
    return "\n  [roles]" + list_line(role, names) +
           (ignored.size() > before ? list_line(Role::kIgnore, ignored) : "");
  }

  [[nodiscard]] const std::string& file() const { return project_.file; }

 private:
  // Whether listing `names` for another layer would also match this layer's unused tiles.
  static bool would_join(const RoleLayer& layer, const Names& names, const std::string& wanted) {
    bool joins = false;
    for (const Member& member : layer.members) {
      if (member.decision.role != Role::kNone || layer.source->labels.name == wanted) return false;
      joins = joins || std::any_of(names.begin(), names.end(), [&](const std::string& name) {
                return member.object == nullptr && has_name(*member.labels.front(), name);
              });
    }
    return joins && (layer.is_scenery || wanted.empty());
  }

  const std::vector<RoleLayer>& layers_;
  const Project& project_;
  std::map<Role, Names> names_;
};

Decision possible_goal(const RoleLayer& layer, const Member& member) {
  if (member.object == nullptr) return {};
  const Hint* hint = find_hint(member.hints, topic::kTrigger);
  if (hint != nullptr) return {Role::kGoal, "", hint->name};
  if (find_hint(layer.hints, topic::kTrigger) == nullptr) return {};
  const std::string& name = member.object->labels.name;
  return {Role::kGoal, "", name.empty() ? layer.source->labels.name : name};
}

}  // namespace

std::vector<LayerRole> summarise(const std::vector<RoleLayer>& layers) {
  std::vector<LayerRole> rows;
  for (const RoleLayer& layer : layers) {
    const std::string& name = layer.source->labels.name;
    std::map<std::pair<Role, std::string>, LayerRole> parts;
    const Member* last = nullptr;
    for (const Member& member : layer.members) {
      const Role role = member.decision.role;
      if (last != nullptr && last->index == member.index && last->decision.role == role) continue;
      last = &member;
      std::string rule = member.decision.rule;
      if (rule.empty()) rule = layer.is_scenery ? "named like scenery" : "no rule gives it a role";
      if (!member.ice.empty() && role != Role::kIce) rule += ", and ice by '" + member.ice + "'";
      LayerRole& row =
          parts.try_emplace({role, rule}, LayerRole{name, name_of(role), rule}).first->second;
      row.cells += member.cells;
      row.objects += member.object != nullptr ? 1 : 0;
    }
    for (auto& part : parts) rows.push_back(std::move(part.second));
    if (parts.empty()) {
      const bool is_image = layer.source->kind == LayerKind::kImage;
      rows.push_back({name, name_of(Role::kNone), is_image ? "an image" : "empty"});
    }
  }
  return rows;
}

void warn_of_doubts(const std::vector<RoleLayer>& layers, const Level& level,
                    const Project& project, const std::string& place, Warnings& warnings) {
  Suggestions suggestions(layers, project);
  const bool wants_goal =
      level.goals.empty() && !project.goal && !project.roles.contains(Role::kGoal);
  int best_spawn = 0;
  for (const RoleLayer& layer : layers) {
    for (const Member& member : layer.members) best_spawn = std::max(best_spawn, member.spawn_rank);
  }
  std::set<std::pair<Role, std::string>> told;
  bool told_of_spawn = false;
  bool held_back = false;
  int art_layers = 0;
  const auto is_first_mention = [&](Role role, const std::string& name) {
    if (!told.emplace(role, name).second) return false;
    // Every run starts at the spawn, so a doubt of it doesn't wait its turn.
    const bool is_shown = told.size() <= kMostDoubts || (role == Role::kSpawn && !told_of_spawn);
    told_of_spawn = told_of_spawn || role == Role::kSpawn;
    held_back = held_back || !is_shown;
    return is_shown;
  };
  for (const RoleLayer& layer : layers) {
    const std::string& layer_name = layer.source->labels.name;
    const bool in_question = std::ranges::any_of(layer.members, is_left_out_ground);
    const bool is_art =
        in_question && ++art_layers <= kMostArtLayers && lies_on_solids(layer, level);
    for (const Member& member : layer.members) {
      const Decision& decision = member.decision;
      const bool is_overridden =
          (decision.role == Role::kSpawn && (project.spawn || member.spawn_rank < best_spawn)) ||
          (decision.role == Role::kGoal && project.goal);
      if (decision.doubtful && !is_overridden && is_first_mention(decision.role, decision.name)) {
        warnings.push_back(
            fmt::format("{}: layer '{}': guessed {} ({}); confirm or correct that in {}:{}", place,
                        layer_name, name_of(decision.role), decision.rule, suggestions.file(),
                        suggestions.lines_for(decision.role, decision.name)));
      }
      if (decision.role != Role::kNone) continue;
      Decision missed = member.passed_over;
      if (missed.role == Role::kSolid && is_art) missed = {};
      if (missed.role == Role::kNone && wants_goal) missed = possible_goal(layer, member);
      // A tile's own name would reach other layers too.
      if (missed.role == Role::kSolid && member.object == nullptr &&
          layer.source->kind != LayerKind::kIntGrid) {
        missed.name = layer_name;
      }
      if (missed.role == Role::kNone || !is_first_mention(missed.role, missed.name)) continue;
      const bool is_point = member.shapes.front().points.size() < 2 && missed.role != Role::kGoal;
      const std::string what = missed.name == layer_name ? "some of it" : "'" + missed.name + "'";
      if (is_point) {
        warnings.push_back(fmt::format(
            "{}: layer '{}': points can't be solid, and are left out; give them a size, or add to "
            "{}:{}",
            place, layer_name, suggestions.file(),
            suggestions.lines_for(Role::kIgnore, missed.name)));
      } else {
        warnings.push_back(fmt::format(
            "{}: layer '{}': {} may have the role {}, but is left out; list it under 'ignore', or "
            "add to {}:{}",
            place, layer_name, what, name_of(missed.role), suggestions.file(),
            suggestions.lines_for(missed.role, missed.name)));
      }
    }
  }
  if (held_back) {
    warnings.push_back(fmt::format(
        "{}: more guesses are doubtful, {} in all; the rest appear as these are settled", place,
        told.size()));
  }
}

Warnings unmatched_names(const std::vector<RoleLayer>& layers, const Project& project,
                         const std::string& place) {
  if (project.roles.empty()) return {};
  std::set<const Labels*> all;
  for (const RoleLayer& layer : layers) {
    all.insert(&layer.source->labels);
    for (const Member& member : layer.members)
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
      const auto answers = [&](const Labels* labels) { return has_name(*labels, name); };
      if (std::any_of(all.begin(), all.end(), answers)) continue;
      notes.push_back(fmt::format("{}: nothing here is called '{}', which {} lists as {}; {}",
                                  place, name, project.file, name_of(role),
                                  suggest(name, std::vector(known.begin(), known.end()))));
    }
  }
  return notes;
}

}  // namespace surefoot
