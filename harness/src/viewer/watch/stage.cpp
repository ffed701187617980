#include "viewer/watch/stage.hpp"

#include <algorithm>
#include <cmath>

#include "viewer/paint/character.hpp"
#include "viewer/paint/overlays.hpp"
#include "viewer/watch/style.hpp"
#include "viewer/watch/thin_path.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr double kZoomPerNotch = 1.2;
/// A path that needs more than this many of the following camera's views is followed at first.
constexpr double kMostViewsForWholePath = 2.5;
/// Round the whole path, as a part of the following camera's span.
constexpr double kPathMargin = 0.12;
/// Further from the playhead a path is dim, or a long run would hide its own present.
constexpr Tick kBrightSeconds = 8;
/// A path this long may cover the same ground so often that frames become slow.
constexpr std::size_t kLongPathTicks = 5000;

Drawing silhouette_at(const Run& run, Tick tick) {
  const std::optional<Vec2> feet = run.position(tick);
  if (!feet) return {};
  Drawing drawing = run.silhouette;
  for (Figure& figure : drawing.figures) {
    for (Vec2& point : figure.points) point += *feet;
  }
  return drawing;
}

Pose pose_at(const Session& session, const Run& run) {
  const Trace& trace = run.trace;
  const Tick tick = std::min<Tick>(session.transport().tick(), trace.rows() - 1);
  return PoseReader(session.game().roles, trace.fields, session.transport().tick_rate())
      .read(tick, trace.row(tick), tick > 0 ? trace.row(tick - 1) : PoseReader::Row{});
}

bool rerun_has_playhead(const Session& session) {
  return session.rerun().run().trace.rows() >
         std::min<Tick>(session.transport().tick(), session.recording().inputs.size());
}

/// A run's path, from the tick before it leaves the recorded one.
struct Branch {
  const Run& run;
  std::optional<Tick> divergence;
  Colour colour;
  float width;
};

void paint_stretch(const Painter& painter, const Branch& branch, Stretch ticks, Colour colour,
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

void Stage::frame(Framing framing) {
  framing_ = framing;
  if (framing != Framing::kFollow) return;
  camera_.span = follow_span_;
  if (const auto body = bounds_of(subject(), Look::kCharacter)) camera_.centre = body->centre();
}

void Stage::zoom(double factor) {
  camera_.span = std::clamp(camera_.span / factor, follow_span_ / 64, 4 * kMaxCoordinate);
  if (framing_ == Framing::kWholePath) framing_ = Framing::kFree;
}

Drawing Stage::subject() const {
  const Tick tick = session_.transport().tick();
  const Rerun& rerun = session_.rerun();
  if (rerun.shows(tick)) return rerun.picture();
  return silhouette_at(rerun_has_playhead(session_) ? rerun.run() : session_.recording().run, tick);
}

/// Of the stored runs only, so that the view stays still under a slider.
Camera Stage::whole_path(const Rect& viewport) const {
  Rect all = session_.recording().run.bounds.value_or(bounds_of(level_).value_or(Rect{}));
  for (const Ghost& ghost : session_.ghosts()) {
    all = united(all, ghost.recording.run.bounds.value_or(all));
  }
  all = padded(all, follow_span_ * kPathMargin);
  const double side = std::min(viewport.width(), viewport.height());
  return {all.centre(),
          side * std::max(all.width() / viewport.width(), all.height() / viewport.height())};
}

void Stage::open(const Rect& viewport) {
  camera_ = opening_camera(level_, subject());
  follow_span_ = camera_.span;
  const bool fits = whole_path(viewport).span <= follow_span_ * kMostViewsForWholePath;
  framing_ = fits ? Framing::kWholePath : Framing::kFollow;
}

void Stage::take_pointer(const Rect& viewport) {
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

/// A retune draws the level again, and it is rarely another.
void Stage::refresh_level() {
  const Drawing& level = session_.rerun().level();
  const auto same = [](const Figure& a, const Figure& b) {
    return a.look == b.look && a.closed == b.closed && a.points == b.points;
  };
  if (std::ranges::equal(level.figures, level_.figures, same)) return;
  level_ = level;
  level_shapes_ = shapes_of(level_);
}

void Stage::paint_paths(const Painter& painter) const {
  std::vector<Branch> branches;
  for (std::size_t i = 0; i < session_.ghosts().size(); ++i) {
    const Ghost& ghost = session_.ghosts()[i];
    if (!ghost.divergence) continue;
    branches.push_back({ghost.recording.run, ghost.divergence->tick, ghost_colour(i), 1.5F});
  }
  branches.push_back({session_.recording().run, std::nullopt, kRecorded, 2});
  if (const auto& divergence = session_.rerun().result().diff.divergence) {
    branches.push_back({session_.rerun().run(), divergence->tick, kNow, 2});
  }

  const Transport& transport = session_.transport();
  const Tick reach = kBrightSeconds * transport.tick_rate();
  const Tick first = transport.tick() - std::min(transport.tick(), reach);
  const Tick last = transport.tick() + reach;
  for (const Branch& branch : branches) {
    paint_stretch(painter, branch, {0, first + 1}, dimmed(branch.colour), 1);
    paint_stretch(painter, branch, {last, transport.last() + 1}, dimmed(branch.colour), 1);
  }
  for (const Branch& branch : branches) {
    paint_stretch(painter, branch, {first, last + 1}, branch.colour, branch.width);
    mark(painter, branch.run, branch.divergence, Marker::kDiamond, branch.colour);
    mark(painter, branch.run, branch.run.fate.died, Marker::kCross, branch.colour);
    mark(painter, branch.run, branch.run.fate.finished, Marker::kRing, branch.colour);
  }
}

void Stage::paint_runners(const Painter& painter) const {
  const Tick tick = session_.transport().tick();
  const auto paint_ghost = [&](const Run& run, Colour colour) {
    paint_character(painter, shapes_of(silhouette_at(run, tick)), pose_at(session_, run), colour,
                    0.6);
  };
  for (std::size_t i = 0; i < session_.ghosts().size(); ++i) {
    paint_ghost(session_.ghosts()[i].recording.run, ghost_colour(i));
  }
  const Rerun& rerun = session_.rerun();
  const auto& divergence = rerun.result().diff.divergence;
  const bool known = rerun_has_playhead(session_);
  if (!known || (divergence && divergence->tick <= tick)) {
    paint_ghost(session_.recording().run, kRecorded);
  }
  if (!known) return;
  const std::vector<Shape> moving = shapes_of(subject());
  const Pose pose = pose_at(session_, rerun.run());
  paint_character(painter, moving, pose, kNow);
  paint_overlays(painter, level_shapes_, moving, pose);
}

void Stage::show(const Rect& viewport) {
  if (viewport.width() < 1 || viewport.height() < 1) return;
  refresh_level();
  if (follow_span_ == 0) open(viewport);
  take_pointer(viewport);
  if (framing_ == Framing::kWholePath) camera_ = whole_path(viewport);
  if (framing_ == Framing::kFollow) follow(camera_, subject());

  const Rerun& rerun = session_.rerun();
  const Painter painter(camera_, viewport);
  painter.backdrop();
  painter.shapes(level_shapes_);
  // What else moves is faint while it is that of another tick.
  painter.shapes(shapes_of(rerun.picture()), rerun.shows(session_.transport().tick()) ? 1 : 0.3);
  paint_paths(painter);
  paint_runners(painter);
}

}  // namespace surefoot::viewer::watch
