#include <fmt/core.h>

#include <algorithm>

#include "viewer/fonts/atlas.hpp"
#include "viewer/watch/panels.hpp"
#include "viewer/watch/run.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

std::string describe(const Run& run) {
  if (run.fate.died) return fmt::format("dies at {}", *run.fate.died);
  if (run.fate.finished) return fmt::format("finishes at {}", *run.fate.finished);
  return fmt::format("ends at {}", run.trace.rows() - 1);
}

std::string describe(const Run& run, const std::optional<Divergence>& divergence) {
  return divergence ? fmt::format("diverges at {}, {}", divergence->tick, describe(run))
                    : "the same bits";
}

std::string describe(const SetupChanges& changes) {
  std::string text = changes.level ? "another level\n" : "";
  for (const ValueChange& change : changes.tuning) text += format_change(change) + "\n";
  return text.empty() ? "The recorded setup" : text;
}

/// Returns whether it was clicked.
bool legend_entry(const std::string& name, const std::string& summary, const std::string& details,
                  Colour colour, bool selected) {
  constexpr double kHeight = 32;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushStyleColor(ImGuiCol_Header, kWell);
  const bool clicked = ImGui::Selectable("##run", selected, 0, pixel({0, kHeight}));
  ImGui::PopStyleColor();
  tooltip(details);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(pixel({corner.x, corner.y + 2}),
                       pixel({corner.x + 4, corner.y + kHeight - 2}), colour, 2);
  canvas.AddText(pixel({corner.x + 12, corner.y}), kText, drawable(name).c_str());
  const WithFont font(Font::kSmall);
  canvas.AddText(pixel({corner.x + 12, corner.y + kHeight - ImGui::GetFontSize()}), kMuted,
                 drawable(summary).c_str());
  return clicked;
}

/// Long fractions are cut to fit the column. The tooltip has every digit.
std::string abridged(const FieldPair& pair, const std::optional<std::string>& value) {
  constexpr std::size_t kDecimals = 3;
  if (!value) return "";
  if (value->empty()) return "-";
  const std::size_t point = value->find('.');
  const bool cut = pair.is_number && point != std::string::npos &&
                   value->size() > point + kDecimals + 2 && value->find('e') == std::string::npos;
  return cut ? value->substr(0, point + kDecimals + 1) + ".." : *value;
}

void show_field(const FieldPair& pair, Colour other_colour) {
  ImGui::TableNextRow();
  if (pair.differs) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, faded(other_colour, 0.13));
  const auto cell = [&](const std::string& text, Colour colour) {
    ImGui::TableNextColumn();
    label(text, colour, Font::kSmall);
    if (!ImGui::IsItemHovered()) return;
    tooltip(
        fmt::format("{}\n{}\n{}", pair.name, pair.recorded.value_or(""), pair.other.value_or("")));
  };
  cell(pair.differs ? pair.name + " *" : pair.name, pair.differs ? kText : kMuted);
  cell(abridged(pair, pair.recorded), kText);
  cell(abridged(pair, pair.other), pair.differs ? other_colour : kMuted);
}

void show_legend(WatchModel& model, std::optional<std::size_t>& selected) {
  const Recording& recording = model.recording();
  const Rerun& rerun = model.rerun();
  const auto select = [&](std::optional<std::size_t> ghost, const std::optional<Divergence>& from) {
    // A second click goes to where the run diverges.
    if (selected == ghost && from) model.pause_on(from->tick);
    selected = ghost;
  };

  legend_entry("Recorded", describe(recording.run), recording.file.string(), kRecorded, false);
  const auto& divergence = rerun.result().diff.divergence;
  std::string summary = "catching up";
  if (rerun.done())
    summary = rerun.result().error.empty() ? describe(rerun.run(), divergence) : "failed";
  ImGui::PushID("now");
  if (legend_entry("Now", summary, describe(model.changes()), kNow, !selected)) {
    select(std::nullopt, divergence);
  }
  ImGui::PopID();

  for (std::size_t i = 0; i < model.ghosts().size(); ++i) {
    const Ghost& ghost = model.ghosts()[i];
    const std::filesystem::path& file = ghost.recording.file;
    ImGui::PushID(static_cast<int>(i));
    if (legend_entry(file.filename().string(), describe(ghost.recording.run, ghost.divergence),
                     file.string() + "\n" + describe(ghost.changes), ghost_colour(i),
                     selected == i)) {
      select(i, ghost.divergence);
    }
    ImGui::PopID();
  }
}

void show_fields(const WatchModel& model, std::optional<std::size_t> selected) {
  constexpr float kLeastHeight = 160;
  const Run& other = selected ? model.ghosts()[*selected].recording.run : model.rerun().run();
  const Colour colour = selected ? ghost_colour(*selected) : kNow;
  const ImVec2 size{0, std::max(kLeastHeight, ImGui::GetContentRegionAvail().y)};
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {3, 1});
  if (ImGui::BeginTable("fields", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX, size)) {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.4F);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    label("Recorded", kRecorded, Font::kSmall);
    ImGui::TableNextColumn();
    label(selected ? "Ghost" : "Now", colour, Font::kSmall);
    const Tick tick = model.transport().tick();
    for (const FieldPair& pair : pair_fields(model.recording().run.trace, other.trace, tick)) {
      show_field(pair, colour);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace

void show_inspector(WatchModel& model, std::optional<std::size_t>& selected) {
  show_legend(model, selected);
  ImGui::Separator();
  show_fields(model, selected);
}

}  // namespace surefoot::viewer::watch
