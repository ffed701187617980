#include <algorithm>
#include <cmath>

#include "viewer/paint/character.hpp"
#include "viewer/watch/panels.hpp"
#include "viewer/watch/thin_path.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr double kZoomPerNotch = 1.2;
/// A path that needs more than this many of the following camera's views is followed at first.
constexpr double kMostViewsForWholePath = 2.5;
/// The margin around the whole path, as a part of the following camera's span.
constexpr double kPathMargin = 0.12;
/// Further from the playhead a path is dim, or a long run would hide its own present.
constexpr Tick kBrightSeconds = 8;
/// A path this long may cover the same ground so often that frames become slow.
constexpr std::size_t kLongPathTicks = 5000;

Drawing silhouette_at(const Run& run, Tick tick) {
  const std::optional<Vec2> feet = run.position(tick);
  return feet ? translated(run.silhouette, *feet) : Drawing{};
}

Pose pose_at(const WatchModel& model, const Run& run) {
  const Trace& trace = run.trace;
  const Tick tick = std::min<Tick>(model.transport().tick(), trace.rows() - 1);
  return read_pose(model.game().roles, trace.fields, model.transport().tick_rate(), tick,
                   trace.row(tick), tick > 0 ? trace.row(tick - 1) : Row{});
}

bool rerun_has_playhead(const WatchModel& model) {
  return model.rerun().run().trace.rows() >
         std::min<Tick>(model.transport().tick(), model.recording().inputs.size());
}

/// A run's path, from the tick before it leaves the recorded one.
struct Branch {
  const Run& run;
  std::optional<Tick> divergence;
  Colour colour;
  float width;
};

void paint_interval(const Painter& painter, const Branch& branch, Interval ticks, Colour colour,
                    float width) {
  const Tick first = std::max(ticks.first, std::max<Tick>(branch.divergence.value_or(0), 1) - 1);
  const Tick end = std::min<Tick>(ticks.end, branch.run.path.size());
  if (first >= end) return;
  const auto part = std::span(branch.run.path).subspan(first, end - first);
  const double one_pixel = 1 / painter.zoom();
  auto lines = thin_path(part, painter.view(), one_pixel);
  if (part.size() > kLongPathTicks) lines = without_overdraw(lines, painter.view(), 2 * one_pixel);
  for (const auto& line : lines) painter.polyline(line, colour, width);
}

/// Opaque, since a faint line would add up to a bright one where a run keeps coming back.
Colour dimmed(Colour colour) {
  const ImVec4 full = ImGui::ColorConvertU32ToFloat4(colour);
  return ImGui::ColorConvertFloat4ToU32({full.x * 0.4F, full.y * 0.4F, full.z * 0.4F, 1});
}

void mark(const Painter& painter, const Run& run, std::optional<Tick> tick, Marker kind,
          Colour colour) {
  if (!tick) return;
  if (const auto feet = run.position(*tick)) painter.marker(*feet, kind, colour, 6);
}

}  // namespace

void LevelView::frame(Framing framing) {
  framing_ = framing;
  if (framing != Framing::kFollow) return;
  camera_.span = follow_span_;
  if (const auto body = bounds_of(subject(), Look::kCharacter)) camera_.centre = body->centre();
}

void LevelView::zoom(double factor) {
  camera_.span = std::clamp(camera_.span / factor, follow_span_ / 64, 4 * kMaxCoordinate);
  if (framing_ == Framing::kWholePath) framing_ = Framing::kFree;
}

Drawing LevelView::subject() const {
  const Tick tick = model_.transport().tick();
  const Rerun& rerun = model_.rerun();
  if (rerun.shows(tick)) return rerun.picture();
  return silhouette_at(rerun_has_playhead(model_) ? rerun.run() : model_.recording().run, tick);
}

/// It frames only the stored runs, so that the view stays still under a slider.
Camera LevelView::whole_path(const Rect& viewport) const {
  Rect all = model_.recording().run.bounds.value_or(bounds_of(level_).value_or(Rect{}));
  for (const Ghost& ghost : model_.ghosts()) {
    all = united(all, ghost.recording.run.bounds.value_or(all));
  }
  all = padded(all, follow_span_ * kPathMargin);
  const double side = std::min(viewport.width(), viewport.height());
  return {all.centre(),
          side * std::max(all.width() / viewport.width(), all.height() / viewport.height())};
}

void LevelView::open(const Rect& viewport) {
  camera_ = initial_camera(level_, subject());
  follow_span_ = camera_.span;
  const bool fits = whole_path(viewport).span <= follow_span_ * kMostViewsForWholePath;
  framing_ = fits ? Framing::kWholePath : Framing::kFollow;
}

void LevelView::handle_mouse(const Rect& viewport) {
  const ImGuiIO& io = ImGui::GetIO();
  const double side = std::min(viewport.width(), viewport.height());
  panning_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left)
                 ? !io.WantCaptureMouse
                 : panning_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (panning_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    framing_ = Framing::kFree;
    camera_.centre += Vec2{io.MouseDelta.x, io.MouseDelta.y} * (-camera_.span / side);
  }
  if (io.WantCaptureMouse || io.MouseWheel == 0 || !ImGui::IsMousePosValid()) return;
  const double before = camera_.span;
  zoom(std::pow(kZoomPerNotch, io.MouseWheel));
  if (framing_ == Framing::kFollow) return;
  // What is under the pointer stays there.
  const Vec2 offset = Vec2{io.MousePos.x, io.MousePos.y} - viewport.centre();
  camera_.centre += offset * ((before - camera_.span) / side);
}

/// A retune draws the level again. It rarely changes, so its shapes are kept unless it does.
void LevelView::refresh_level() {
  const Drawing& level = model_.rerun().level();
  const auto same = [](const Figure& a, const Figure& b) {
    return a.look == b.look && a.closed == b.closed && a.points == b.points;
  };
  if (std::ranges::equal(level.figures, level_.figures, same)) return;
  level_ = level;
  level_shapes_ = shapes_of(level_);
}

void LevelView::paint_paths(const Painter& painter) const {
  std::vector<Branch> branches;
  for (std::size_t i = 0; i < model_.ghosts().size(); ++i) {
    const Ghost& ghost = model_.ghosts()[i];
    if (!ghost.divergence) continue;
    branches.push_back({ghost.recording.run, ghost.divergence->tick, ghost_colour(i), 1.5F});
  }
  branches.push_back({model_.recording().run, std::nullopt, kRecorded, 2});
  if (const auto& divergence = model_.rerun().result().diff.divergence) {
    branches.push_back({model_.rerun().run(), divergence->tick, kNow, 2});
  }

  const Transport& transport = model_.transport();
  const Tick reach = kBrightSeconds * transport.tick_rate();
  const Tick first = transport.tick() - std::min(transport.tick(), reach);
  const Tick last = transport.tick() + reach;
  for (const Branch& branch : branches) {
    paint_interval(painter, branch, {0, first + 1}, dimmed(branch.colour), 1);
    paint_interval(painter, branch, {last, transport.last() + 1}, dimmed(branch.colour), 1);
  }
  for (const Branch& branch : branches) {
    paint_interval(painter, branch, {first, last + 1}, branch.colour, branch.width);
    mark(painter, branch.run, branch.divergence, Marker::kDiamond, branch.colour);
    mark(painter, branch.run, branch.run.fate.died, Marker::kCross, branch.colour);
    mark(painter, branch.run, branch.run.fate.finished, Marker::kRing, branch.colour);
  }
}

void LevelView::paint_characters(const Painter& painter) const {
  const Tick tick = model_.transport().tick();
  const auto paint_ghost = [&](const Run& run, Colour colour) {
    paint_character(painter, shapes_of(silhouette_at(run, tick)), pose_at(model_, run), colour,
                    0.6);
  };
  for (std::size_t i = 0; i < model_.ghosts().size(); ++i) {
    paint_ghost(model_.ghosts()[i].recording.run, ghost_colour(i));
  }
  const Rerun& rerun = model_.rerun();
  const auto& divergence = rerun.result().diff.divergence;
  const bool known = rerun_has_playhead(model_);
  if (!known || (divergence && divergence->tick <= tick)) {
    paint_ghost(model_.recording().run, kRecorded);
  }
  if (!known) return;
  const std::vector<Shape> moving = shapes_of(subject());
  const Pose pose = pose_at(model_, rerun.run());
  paint_character(painter, moving, pose, kNow);
  paint_overlays(painter, level_shapes_, moving, pose);
}

void LevelView::show(const Rect& viewport) {
  if (viewport.width() < 1 || viewport.height() < 1) return;
  refresh_level();
  if (follow_span_ == 0) open(viewport);
  handle_mouse(viewport);
  if (framing_ == Framing::kWholePath) camera_ = whole_path(viewport);
  if (framing_ == Framing::kFollow) follow(camera_, subject());

  const Rerun& rerun = model_.rerun();
  const Painter painter(camera_, viewport);
  painter.backdrop();
  painter.shapes(level_shapes_);
  // Moving things are drawn faintly until the re-run has reached the playhead.
  painter.shapes(shapes_of(rerun.picture()), rerun.shows(model_.transport().tick()) ? 1 : 0.3);
  paint_paths(painter);
  paint_characters(painter);
}

}  // namespace surefoot::viewer::watch
