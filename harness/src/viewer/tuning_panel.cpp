#include "viewer/tuning_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <tuple>
#include <vector>

#include "harness/commands/free_name.hpp"
#include "surefoot/core/text.hpp"
#include "viewer/fonts/atlas.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer {
namespace {

constexpr float kNameWidth = 138;
constexpr float kFooterHeight = 80;
/// With more parameters than this, only the leading groups start open.
constexpr std::size_t kFewParams = 20;
/// What is tuned most, shown first by a game that has such groups.
constexpr auto kLeadingGroups =
    std::to_array<std::string_view>({"run", "smoothing", "jump", "gravity", "air"});

std::string_view group_of(const ParamInfo& param) {
  const std::size_t dot = param.key.find('.');
  return dot == std::string_view::npos ? "general" : param.key.substr(0, dot);
}

std::string name_of(const ParamInfo& param) {
  std::string name(param.key.substr(param.key.find('.') + 1));
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::vector<std::string_view> groups_of(const GameInfo& game) {
  std::vector<std::string_view> groups(kLeadingGroups.begin(), kLeadingGroups.end());
  for (const ParamInfo& param : game.params) {
    if (std::ranges::count(groups, group_of(param)) == 0) groups.push_back(group_of(param));
  }
  return groups;
}

/// The least of 1, 2, 5, 10, 20, ... or 0.5, 0.2, ... that is no less than `size`.
double round_size(double size) {
  const double decade = std::pow(10, std::floor(std::log10(size)));
  for (const double step : {1, 2, 5}) {
    if (step * decade >= size) return step * decade;
  }
  return 10 * decade;
}

/// A valid range may run to a million, so a slider reaches only to a few times the usual value: the
/// baseline's, or for one that is 0, that of its neighbours in the same unit.
double slider_reach(const TuningEditor& editor, const ParamInfo& param) {
  const auto usual = [&](const ParamInfo& of) {
    const auto found = editor.baseline().find(of.key);
    return std::abs(found != editor.baseline().end() ? found->second : of.initial);
  };
  double size = usual(param);
  for (const ParamInfo& other : editor.game().params) {
    if (usual(param) == 0 && other.unit == param.unit) size = std::max(size, usual(other));
  }
  const bool counts = param.kind == ParamKind::kInteger || param.unit == "ticks";
  if (usual(param) == 0 && counts) size = std::min(size, 40.0);
  const double reach = size > 0 ? round_size(2 * size) : 5;
  const double value = std::abs(editor.params().find(param.key)->second);
  return value < reach ? reach : round_size(1.5 * value);
}

/// To about a hundredth of the slider, in a number that prints short.
double snapped(double value, double width) {
  const double digits = std::ceil(2 - std::log10(width));
  const double scale = std::pow(10, std::abs(digits));
  return digits > 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

bool edit_choice(const ParamInfo& param, double& value) {
  if (!ImGui::BeginCombo("##value", drawable(format_param(param, value)).c_str())) return false;
  const double before = value;
  for (std::size_t i = 0; i < param.choices.size(); ++i) {
    const auto index = static_cast<double>(i);
    if (ImGui::Selectable(drawable(format_param(param, index)).c_str(), index == before))
      value = index;
  }
  ImGui::EndCombo();
  return value != before;
}

bool edit_flag(double& value) {
  bool on = value != 0;
  if (!ImGui::Checkbox("##value", &on)) return false;
  value = on ? 1 : 0;
  return true;
}

/// A bar that is filled up to the value, with the number and its unit on it.
bool edit_number(const ParamInfo& param, double& value, double low, double high, Colour colour) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()};
  const auto share = static_cast<float>(high > low ? (value - low) / (high - low) : 0);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, end, kWell, 4);
  if (share > 0) {
    canvas.AddRectFilled(corner, {corner.x + share * (end.x - corner.x), end.y}, faded(colour, 0.3),
                         4);
  }

  std::string format = "%.6g ";
  for (const char letter : param.unit) format.append(letter == '%' ? 2 : 1, letter);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, faded(kText, 0.06));
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, faded(kText, 0.06));
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
  const bool edited =
      ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &low, &high,
                          drawable(format).c_str(), ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor(4);
  if (!edited) return false;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && high > low) {
    value = std::clamp(snapped(value, high - low), low, high);
  }
  if (param.kind == ParamKind::kInteger) value = std::round(value);
  return true;
}

void explain(const ParamInfo& param) {
  label(fmt::format("{}  ·  {} {}", param.key, format_range(param), param.unit), kInfo,
        Font::kSmall);
  std::string meaning(param.doc);
  if (!param.derives.empty()) meaning += fmt::format(" A design goal: it sets {}.", param.derives);
  paragraph(meaning, kText, Font::kSmall);
}

}  // namespace

template <class Change>
void TuningPanel::attempt(Change change) {
  try {
    message_.clear();
    failed_ = false;
    change();
  } catch (const Error& error) {
    message_ = error.what();
    failed_ = true;
  }
}

void TuningPanel::show() {
  dragging_ = false;
  explained_ = nullptr;
  show_toolbar();
  ImGui::BeginChild("params", {0, -kFooterHeight}, false, ImGuiWindowFlags_NoNav);
  for (const std::string_view group : groups_of(editor_.game())) show_group(group);
  ImGui::EndChild();
  if (!dragging_) held_ = nullptr;
  show_footer();
}

void TuningPanel::save() {
  attempt([&] {
    const std::vector<ValueChange> changes =
        editor_.save(editor_.file().empty() ? free_name("tuning", ".toml") : editor_.file());
    message_ = "Saved " + editor_.file().string();
    // The log lists every change, since it is the only record of the old values.
    log_ << message_ << '\n';
    for (const ValueChange& change : changes) log_ << "  " << format_change(change) << '\n';
    log_.flush();
    if (!changes.empty()) message_ += ": " + format_change(changes.front());
    if (changes.size() > 1) {
      message_ += fmt::format(", and {} more that the terminal lists", changes.size() - 1);
    }
  });
}

void TuningPanel::show_toolbar() {
  const std::string base = editor_.base();
  ImGui::SetNextItemWidth(-126);
  const std::string shown =
      base.empty() ? "defaults" : std::filesystem::path(base).filename().string();
  if (ImGui::BeginCombo("##base", drawable(shown).c_str(), ImGuiComboFlags_HeightLarge)) {
    const auto offer = [&](const std::string& tuning) {
      if (ImGui::Selectable(drawable(tuning).c_str(), tuning == base))
        attempt([&] { editor_.choose(tuning); });
    };
    if (!editor_.file().empty()) offer(editor_.file().string());
    for (const Preset& preset : editor_.game().presets) offer(preset.name);
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(editor_.params() == editor_.baseline());
  if (ImGui::Button("Revert", {62, 0})) attempt([&] { editor_.revert(); });
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Button("Save", {48, 0})) save();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##filter", "Find a parameter", filter_.data(), filter_.size());
  std::ignore = drawable(filter_.data());  // The field draws its own text, and needs the glyphs.
  ImGui::Spacing();
}

void TuningPanel::show_group(std::string_view group) {
  const std::string wanted = lower_case(trim(filter_.data()));
  std::vector<const ParamInfo*> params;
  for (const ParamInfo& param : editor_.game().params) {
    const bool found = param.key.find(wanted) != std::string_view::npos ||
                       name_of(param).find(wanted) != std::string::npos;
    if (found && group_of(param) == group && editor_.params().contains(param.key)) {
      params.push_back(&param);
    }
  }
  if (params.empty()) return;

  const bool open = editor_.params().size() <= kFewParams || !wanted.empty() ||
                    std::ranges::count(kLeadingGroups, group) > 0;
  // A search has headers of its own, so that it shows what it finds in a closed group.
  const std::string title = fmt::format("{}##{}", group, wanted);
  {
    const WithFont font(Font::kBold);
    if (!ImGui::CollapsingHeader(drawable(title).c_str(),
                                 open ? ImGuiTreeNodeFlags_DefaultOpen : 0))
      return;
  }
  for (const ParamInfo* param : params) {
    // A choice just above may have ruled it out.
    if (editor_.params().contains(param->key)) show_param(*param);
  }
  ImGui::Spacing();
}

void TuningPanel::show_param(const ParamInfo& param) {
  double value = editor_.params().find(param.key)->second;
  const auto usual = editor_.baseline().find(param.key);
  const bool changed = usual != editor_.baseline().end() && usual->second != value;

  ImGui::PushID(&param);
  ImGui::BeginGroup();
  ImGui::AlignTextToFramePadding();
  label(name_of(param), changed ? kAccent : param.derives.empty() ? kText : kViolet);
  ImGui::SameLine(kNameWidth);
  ImGui::SetNextItemWidth(-4);
  bool edited = false;
  if (param.kind == ParamKind::kChoice) {
    edited = edit_choice(param, value);
  } else if (param.kind == ParamKind::kFlag) {
    edited = edit_flag(value);
  } else {
    const double reach = held_ == &param ? held_reach_ : slider_reach(editor_, param);
    edited = edit_number(param, value, std::clamp(-reach, param.min, param.max),
                         std::clamp(reach, param.min, param.max), changed ? kAccent : kInfo);
    if (ImGui::IsItemActive()) {
      dragging_ = true;
      held_ = &param;
      held_reach_ = reach;
    }
  }
  ImGui::EndGroup();
  if (ImGui::IsItemHovered() || held_ == &param) explained_ = &param;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) attempt([&] { editor_.reset(param); });
  if (edited) attempt([&] { editor_.set(param, value); });
  ImGui::PopID();
}

void TuningPanel::show_footer() {
  ImGui::Separator();
  ImGui::BeginChild("footer", {0, 0}, false, ImGuiWindowFlags_NoNav);
  if (explained_ != nullptr && !failed_) {
    explain(*explained_);
  } else if (!message_.empty()) {
    paragraph(message_, failed_ ? kBad : kGood, Font::kSmall);
  } else {
    paragraph(
        "Point at a parameter for its meaning. Ctrl+click types a value, and a right click "
        "resets it. Design goals are violet.",
        kMuted, Font::kSmall);
  }
  ImGui::EndChild();
}

}  // namespace surefoot::viewer
