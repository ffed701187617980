#include "viewer/tuning_editor.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "harness/commands/options.hpp"
#include "harness/run/setup/tuning_edit.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::viewer {
namespace {

void unset(Recipe& recipe, std::string_view key) {
  std::erase_if(recipe.settings, [&](const Setting& s) { return equal_ignoring_case(s.key, key); });
}

void set_last(Recipe& recipe, const ParamInfo& param, double value) {
  unset(recipe, param.key);
  recipe.settings.push_back({std::string(param.key), format_param(param, value)});
}

std::optional<double> value_in(const Params& params, std::string_view key) {
  const auto found = params.find(key);
  return found != params.end() ? std::optional(found->second) : std::nullopt;
}

/// Choices decide which keys exist, and goals decide values, so those are matched first.
enum Rank { kChoice, kPlain, kDerivable };

Rank rank_of(const GameInfo& game, const ParamInfo& param) {
  if (param.kind == ParamKind::kChoice || param.kind == ParamKind::kFlag) return kChoice;
  return std::ranges::count(game.params, param.key, &ParamInfo::derives) == 0 ? kPlain : kDerivable;
}

}  // namespace

TuningEditor::TuningEditor(const GameType& game, Recipe recipe, std::filesystem::path folder,
                           const Params& params)
    : game_(&game), folder_(std::move(folder)) {
  // Without places, each setting is a layer of its own, as a replay's are.
  for (Setting& setting : recipe.settings) setting.place.clear();
  try {
    now_ = load(recipe);
  } catch (const Error&) {
    recipe.tuning = game.info.presets.empty() ? "" : game.info.presets.front().name;
    recipe.settings.clear();
    now_ = load(recipe);
  }
  rebase(reach(now_, params));
  as_read_ = FileStamps({file_});
  baseline_ = now_;
}

void TuningEditor::rebase(State state) {
  now_ = std::move(state);
  if (names_tuning_file(now_.base)) file_ = now_.base;
}

TuningEditor::State TuningEditor::load(Recipe recipe) const {
  SetupLoader loader(*game_);
  Prepared prepared = loader.load_tuning(recipe, folder_);
  Params bare = loader.load_tuning({.tuning = recipe.tuning}, folder_).setup.params;
  std::erase_if(recipe.settings, [&](const Setting& setting) {
    return !prepared.setup.params.contains(find_param(game(), setting.key)->key);
  });
  return {std::move(recipe), std::move(prepared.tuning_name), std::move(prepared.setup.params),
          std::move(bare)};
}

TuningEditor::State TuningEditor::reach(State state, const Params& wanted) const {
  Recipe recipe = state.recipe;
  // Twice: a choice may bring in further choices, and a pinned value may move one that is derived.
  for (const Rank rank : {kChoice, kChoice, kPlain, kDerivable, kDerivable}) {
    if (state.params == wanted) break;
    for (const ParamInfo& param : game().params) {
      const std::optional<double> value = value_in(state.params, param.key);
      if (!value || rank_of(game(), param) != rank || *value == param_value(param, wanted))
        continue;
      set_last(recipe, param, param_value(param, wanted));
      if (rank != kChoice) continue;
      state = load(recipe);
      recipe = state.recipe;
    }
    try {
      state = load(recipe);
    } catch (const Error&) {
      // Until its value is pinned, a goal may derive one that is out of range.
      if (rank != kPlain) throw;
    }
  }
  return state;
}

void TuningEditor::set(const ParamInfo& param, double value) {
  Recipe recipe = now_.recipe;
  set_last(recipe, param, value);
  now_ = load(std::move(recipe));
}

void TuningEditor::reset(const ParamInfo& param) {
  const double usual = value_in(baseline_.params, param.key).value_or(param.initial);
  Recipe recipe = now_.recipe;
  set_last(recipe, param, usual);
  State state = load(std::move(recipe));
  // Better still without a setting, so that a design goal derives it again.
  recipe = state.recipe;
  unset(recipe, param.key);
  if (State plain = load(std::move(recipe)); plain.params == state.params) state = std::move(plain);
  now_ = std::move(state);
}

void TuningEditor::choose(const std::string& tuning) {
  Recipe recipe = now_.recipe;
  recipe.tuning = tuning;
  recipe.settings.clear();
  rebase(load(std::move(recipe)));
  if (now_.base == file_) as_read_ = FileStamps({file_});
}

void TuningEditor::reload() {
  as_read_ = FileStamps({file_});
  if (now_.base != baseline_.base) {
    // While a preset is tried, the file that `revert` goes back to may change.
    TuningEditor reverted = *this;
    reverted.revert();
    reverted.reload();
    baseline_ = reverted.now_;
  }
  Recipe recipe = now_.recipe;
  recipe.settings.clear();
  const State fresh = load(recipe);
  if (fresh.base == now_.base && fresh.bare == now_.bare) return;
  for (const Setting& setting : now_.recipe.settings) {
    const std::string_view key = find_param(game(), setting.key)->key;
    if (value_in(fresh.bare, key) == value_in(now_.bare, key)) recipe.settings.push_back(setting);
  }
  const std::filesystem::path before = file_;
  rebase(load(std::move(recipe)));
  if (file_ != before) as_read_ = FileStamps({file_});
  baseline_ = fresh;
}

std::optional<Params> TuningEditor::params_in(const std::filesystem::path& file) const {
  try {
    return load({.tuning = file.string()}).params;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<ValueChange> TuningEditor::save(const std::filesystem::path& path) {
  if (path == file_ && std::exchange(as_read_, FileStamps({file_})).changed() != nullptr) {
    throw Error(path.string(),
                "has changed since it was read, so it wasn't saved; save again to put these values "
                "over the file's");
  }
  const std::optional<Params> before = params_in(path);
  TuningEdit edit{.settings = now_.recipe.settings};
  if (names_tuning_file(now_.base)) {
    save_tuning_as(path, now_.base, game(), edit);
  } else {
    edit.preset = find_preset(game(), now_.base);
    for (const ParamInfo& param : game().params) edit.unset.emplace_back(param.key);
    save_tuning(path, game(), edit);
  }
  // A project's default stays unnamed, so that tests go on following the project.
  choose(path == now_.base ? now_.recipe.tuning : path.string());
  file_ = path;
  as_read_ = FileStamps({file_});
  baseline_ = now_;
  if (!before) return {};
  return setup_changes(game(), {.params = *before}, {.params = now_.params}).tuning;
}

std::string unsaved_note(const TuningEditor& editor) {
  if (editor.params() == editor.baseline()) return "";
  std::string flags = "--tuning " + shell_word(editor.base());
  for (const Setting& setting : editor.recipe().settings) {
    flags += " --set " + shell_word(setting.key + "=" + setting.value);
  }
  return "The tuning wasn't saved. To play with it again: " + flags + "\n";
}

}  // namespace surefoot::viewer
