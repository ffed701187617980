#include "harness/run/setup/tuning_edit.hpp"

#include <algorithm>

#include "harness/run/setup/toml_edit.hpp"
#include "harness/run/setup/tuning_file.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// A tuning file's text, as it is edited.
struct TuningText {
  std::string text;
  const fs::path& path;
  const GameInfo& game;

  [[nodiscard]] BaseTuning read() const { return parse_tuning(text, path, game); }

  [[nodiscard]] std::optional<double> given(const ParamInfo& param) const {
    for (const Setting& setting : read().settings) {
      if (equal_ignoring_case(setting.key, param.key))
        return parse_param(param, setting.value, setting.place);
    }
    return std::nullopt;
  }

  void set(const ParamInfo& param, double value) {
    if (given(param) != value) {
      const std::string spelt = format_param(param, value);
      text =
          with_key(text, param.key, param.kind == ParamKind::kChoice ? toml_string(spelt) : spelt);
    }
    if (!param.derives.empty() && value != 0) text = without_key(text, param.derives);
    for (const ParamInfo& goal : game.params) {
      if (goal.derives == param.key && given(goal) != 0) text = without_key(text, goal.key);
    }
  }
};

/// The keys that apply after the edit. Its choices are resolved as a preset's, because there a key
/// that no longer applies is dropped, where in a layer it would be an error.
Params keys_that_apply(const GameInfo& game, const BaseTuning& file, const Layer& settings) {
  Preset choices = game.presets.empty() ? Preset{} : game.presets.front();
  if (file.preset != nullptr) choices = *file.preset;
  for (const Layer* layer : {&file.settings, &settings}) {
    for (const Setting& setting : *layer) {
      const ParamInfo* param = find_param(game, setting.key);
      if (param == nullptr || param->kind == ParamKind::kNumber) continue;
      choices.values[std::string(param->key)] = parse_param(*param, setting.value, setting.place);
    }
  }
  return resolve_tuning(game, &choices);
}

/// Writes out each value that doesn't read back as `wanted`, because the design goal that it was
/// derived from has been removed.
void pin_differences(TuningText& edited, const Params& wanted) {
  for (std::size_t round = 0; round <= wanted.size(); ++round) {
    const BaseTuning file = edited.read();
    const Params found = resolve_tuning(edited.game, file.preset, {&file.settings, 1});
    const auto differs = [&](const ParamInfo& param) {
      const auto value = wanted.find(param.key);
      if (!param.derives.empty() || value == wanted.end()) return false;
      return !found.contains(param.key) || found.at(value->first) != value->second;
    };
    const auto param = std::ranges::find_if(edited.game.params, differs);
    if (param == edited.game.params.end()) return;
    edited.set(*param, wanted.find(param->key)->second);
  }
  throw Error(edited.path.string(),
              "the edited tuning doesn't read back as it should; edit it by hand");
}

}  // namespace

std::string edit_tuning(std::string text, const fs::path& path, const GameInfo& game,
                        const TuningEdit& edit) {
  TuningText edited{std::move(text), path, game};
  const BaseTuning original = edited.read();
  for (const std::string& key : edit.unset) edited.text = without_key(edited.text, key);
  if (edit.preset != nullptr && edit.preset != original.preset) {
    edited.text = with_key(edited.text, "preset", toml_string(edit.preset->name));
  }
  const Params applying = keys_that_apply(game, edited.read(), edit.settings);
  for (const ParamInfo& param : game.params) {
    if (!applying.contains(param.key)) edited.text = without_key(edited.text, param.key);
  }

  const BaseTuning file = edited.read();
  std::vector<Layer> layers{file.settings};
  for (const Setting& setting : edit.settings) layers.push_back({setting});
  const Params wanted = resolve_tuning(game, file.preset, layers);
  for (const Setting& setting : edit.settings) {
    const ParamInfo& param = *find_param(game, setting.key);
    if (wanted.contains(param.key))
      edited.set(param, parse_param(param, setting.value, setting.place));
  }
  pin_differences(edited, wanted);
  return std::move(edited.text);
}

void save_tuning(const fs::path& path, const GameInfo& game, const TuningEdit& edit) {
  std::error_code ignored;
  save_tuning_as(path, fs::exists(path, ignored) ? path : fs::path(), game, edit);
}

void save_tuning_as(const fs::path& path, const fs::path& source, const GameInfo& game,
                    const TuningEdit& edit) {
  const std::string bytes = source.empty() ? "" : read_file(source);
  const fs::path& place = source.empty() ? path : source;
  write_file(
      path, encode_like(bytes, edit_tuning(decode_text(bytes, place.string()), place, game, edit)));
}

}  // namespace surefoot
