#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/fonts/atlas.hpp"
#include "viewer/watch/panels.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr double kNamesWidth = 84;
constexpr double kRulerHeight = 30;
/// Between the inputs and the events, which may have the same names.
constexpr double kGroupGap = 6;
constexpr double kLaneHeight = 15;
constexpr double kLeastNamedHeight = 9;
constexpr double kRulerSpacing = 80;
constexpr double kZoomPerNotch = 1.4;
constexpr Colour kInputColour = rgb(0xAEB9CE);

/// A lane of the recorded run, of the re-run, or of both.
struct LaneRow {
  const Lane* recorded = nullptr;
  const Lane* now = nullptr;
  bool is_input = false;

  [[nodiscard]] const std::string& name() const {
    return recorded != nullptr ? recorded->name : now->name;
  }
};

bool occurs(const Lane* lane) { return lane != nullptr && !lane->intervals.empty(); }

/// `now` may be empty.
std::vector<LaneRow> rows_of(const WatchModel& model, std::span<const Lane> now) {
  std::vector<LaneRow> rows;
  for (const Lane& lane : model.input_lanes()) rows.push_back({&lane, nullptr, true});
  for (const Lane& lane : model.recording().run.events.lanes()) rows.push_back({&lane});
  for (const Lane& lane : now) {
    const auto same_name = std::ranges::find_if(rows, [&](const LaneRow& row) {
      return !row.is_input && row.now == nullptr && row.name() == lane.name;
    });
    (same_name != rows.end() ? *same_name : rows.emplace_back()).now = &lane;
  }
  std::erase_if(rows, [](const LaneRow& row) { return !occurs(row.recorded) && !occurs(row.now); });
  return rows;
}

/// Draws by tick, between the window's columns `left` and `left + width`.
struct Chart {
  const TimeView& view;
  double left;
  double width;

  [[nodiscard]] double x(Tick tick, double within = 0) const {
    return left + view.place_of(static_cast<double>(tick) + within) * width;
  }
  [[nodiscard]] bool has(Tick tick) const {
    return x(tick, 0.5) >= left && x(tick, 0.5) <= left + width;
  }

  void bar(Interval interval, double top, double bottom, Colour colour) const {
    constexpr double kLeastWidth = 2;
    const double from = std::max(left, std::round(x(interval.first)));
    const double to = std::min(left + width, std::round(x(interval.end)));
    ImGui::GetWindowDrawList()->AddRectFilled(
        pixel({from, top}), pixel({std::max(to, from + kLeastWidth), bottom}), colour);
  }

  void lane(const Lane* lane, double top, double bottom, Colour colour) const {
    if (lane == nullptr) return;
    const auto grain = static_cast<Tick>(view.length() / width);
    for (const Interval interval : visible_intervals(*lane, view.ticks(), grain)) {
      bar(interval, top, bottom, colour);
    }
  }

  void line(Tick tick, double top, double bottom, Colour colour) const {
    if (!has(tick)) return;
    const double at = std::floor(x(tick, 0.5));
    ImGui::GetWindowDrawList()->AddRectFilled(pixel({at, top}), pixel({at + 1, bottom}), colour);
  }
};

void draw_ruler(const Chart& chart, const Rect& area, int tick_rate) {
  const Tick step = ruler_step(chart.view.length() * kRulerSpacing / chart.width, tick_rate);
  const Interval ticks = chart.view.ticks();
  for (Tick tick = ticks.first / step * step; tick < ticks.end; tick += step) {
    if (!chart.has(tick)) continue;
    chart.line(tick, area.top + 4, area.bottom, kBorder);
    std::string text = format_time(tick, tick_rate);
    if (step % tick_rate == 0) text.resize(text.find('.'));
    const double at = chart.x(tick, 0.5) + 4;
    if (at + ImGui::CalcTextSize(text.c_str()).x > area.right) continue;
    ImGui::GetWindowDrawList()->AddText(pixel({at, area.top + 3}), kMuted, text.c_str());
  }
}

void draw_row(const Chart& chart, const LaneRow& row, const Rect& place, bool split,
              Tick playhead) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const double top = std::round(place.top) + 1;
  const double bottom = std::round(place.bottom) - 1;
  canvas.AddRectFilled(pixel({chart.left, top}), pixel({place.right, bottom}), faded(kWell, 0.8));

  const auto is_on = [&](const Lane* lane) {
    return lane != nullptr && !visible_intervals(*lane, {playhead, playhead + 1}, 0).empty();
  };
  if (place.height() >= kLeastNamedHeight) {
    canvas.PushClipRect(pixel({place.left, top - 4}), pixel({chart.left - 4, bottom + 4}), true);
    canvas.AddText(
        pixel({place.left, std::round(place.centre().y - ImGui::GetFontSize() / 2)}),
        faded(row.is_input ? kText : kRecorded, is_on(row.recorded) || is_on(row.now) ? 1 : 0.65),
        drawable(row.name()).c_str());
    canvas.PopClipRect();
  }

  if (row.is_input) {
    chart.lane(row.recorded, top + 1, bottom - 1, kInputColour);
  } else if (split) {
    const double middle = std::round((top + bottom) / 2);
    chart.lane(row.recorded, top, middle - 1, kRecorded);
    chart.lane(row.now, middle, bottom, kNow);
  } else {
    chart.lane(row.recorded, top + 1, bottom - 1, kRecorded);
  }
}

/// Where runs first diverge, where the intent fails, and the playhead.
void draw_marks(const Chart& chart, const WatchModel& model, const Rect& area) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const double y = area.top + kRulerHeight - 6;
  const auto diamond = [&](const std::optional<Divergence>& divergence, Colour colour) {
    if (!divergence || !chart.has(divergence->tick)) return;
    chart.line(divergence->tick, y, area.bottom, faded(colour, 0.6));
    canvas.AddNgonFilled(pixel({std::floor(chart.x(divergence->tick, 0.5)) + 0.5, y}), 5.5F, colour,
                         4);
  };
  for (std::size_t i = 0; i < model.ghosts().size(); ++i) {
    diamond(model.ghosts()[i].divergence, ghost_colour(i));
  }
  const TestResult& result = model.rerun().result();
  diamond(result.diff.divergence, kNow);
  for (const IntentFailure& failure : result.failures) {
    if (!chart.has(failure.tick)) continue;
    const double x = std::floor(chart.x(failure.tick, 0.5));
    chart.line(failure.tick, y, area.bottom, faded(kBad, 0.6));
    canvas.AddLine(pixel({x - 4, y - 4}), pixel({x + 4, y + 4}), kBad, 2);
    canvas.AddLine(pixel({x - 4, y + 4}), pixel({x + 4, y - 4}), kBad, 2);
  }

  const Tick playhead = model.transport().tick();
  if (!chart.has(playhead)) return;
  const double x = std::floor(chart.x(playhead, 0.5)) + 0.5;
  chart.line(playhead, area.top, area.bottom, kText);
  canvas.AddTriangleFilled(pixel({x - 6, area.top}), pixel({x + 6, area.top}),
                           pixel({x, area.top + 8}), kText);
}

}  // namespace

double Timeline::height() const {
  // A retune often adds the lanes of a death.
  constexpr std::size_t kSpareLanes = 1;
  return kRulerHeight + kGroupGap +
         kLaneHeight * static_cast<double>(rows_of(model_, {}).size() + kSpareLanes);
}

void Timeline::zoom(double factor) {
  const double place = view_.place_of(static_cast<double>(model_.transport().tick()) + 0.5);
  view_.zoom(factor, std::clamp(place, 0.0, 1.0));
}

void Timeline::handle_mouse(const Rect& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const double place = (io.MousePos.x - area.left) / area.width();
  ImGui::SetCursorScreenPos(pixel({area.left, area.top}));
  ImGui::InvisibleButton("seek", pixel({area.width(), area.height()}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  if (ImGui::IsItemActive() && io.MouseDown[ImGuiMouseButton_Left]) {
    model_.transport().pause();
    model_.transport().seek(view_.tick_at(std::clamp(place, 0.0, 1.0)));
  } else if (ImGui::IsItemActive()) {
    view_.scroll(-io.MouseDelta.x / area.width());
  } else if (ImGui::IsItemHovered()) {
    if (io.MouseWheel != 0) view_.zoom(std::pow(kZoomPerNotch, io.MouseWheel), place);
    const Tick tick = view_.tick_at(place);
    tooltip(fmt::format("{}  tick {}", format_time(tick, model_.transport().tick_rate()), tick));
  }
}

void Timeline::show() {
  const Transport& transport = model_.transport();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const Rect area{corner.x + kNamesWidth, corner.y, corner.x + room.x, corner.y + room.y};
  if (area.width() < 1 || area.height() < kRulerHeight + kLeastNamedHeight) return;

  if (std::exchange(seen_last_, transport.last()) != transport.last()) {
    view_ = TimeView(transport.last());
  }
  if (std::exchange(seen_tick_, transport.tick()) != transport.tick()) view_.reveal(seen_tick_);
  handle_mouse(area);

  const Rerun& rerun = model_.rerun();
  const bool split = rerun.result().diff.divergence.has_value();
  const std::vector<LaneRow> rows =
      rows_of(model_, split ? rerun.run().events.lanes() : std::span<const Lane>{});
  const double lanes_height = area.height() - kRulerHeight - kGroupGap;
  const double lane_height = std::clamp(
      lanes_height / static_cast<double>(std::max<std::size_t>(rows.size(), 1)), 1.0, kLaneHeight);

  const WithFont font(Font::kSmall);
  const Chart chart{view_, area.left, area.width()};
  draw_ruler(chart, area, transport.tick_rate());
  double top = area.top + kRulerHeight;
  for (const LaneRow& row : rows) {
    const Rect place{corner.x, top, area.right, top + lane_height};
    draw_row(chart, row, place + Vec2{0, row.is_input ? 0 : kGroupGap}, split, transport.tick());
    top += lane_height;
  }
  if (!rerun.done() && rerun.run().trace.rows() < view_.ticks().end) {
    chart.bar({rerun.run().trace.rows(), view_.ticks().end}, area.top + kRulerHeight - 3,
              area.top + kRulerHeight, faded(kNow, 0.35));
  }
  draw_marks(chart, model_, area);
}

}  // namespace surefoot::viewer::watch
