#include "viewer/watch/rerun.hpp"

#include <algorithm>
#include <exception>
#include <utility>
#include "harness/run/compare/failure_order.hpp"
#include "harness/run/compare/predicate.hpp"

namespace surefoot::viewer::watch {
namespace {

constexpr Tick kLeastCheckpointGap = 64;
constexpr Tick kMostCheckpoints = 1024;

}  // namespace

Rerun::Rerun(const GameType& game, const Recording& recording, std::vector<Expectation> intent)
    : type_(game),
      recording_(recording),
      intent_(std::move(intent)),
      checkpoint_gap_(std::max(kLeastCheckpointGap, last() / kMostCheckpoints)) {}

void Rerun::start(const Setup& setup) {
  setup_ = setup;
  marks_ = {{0, Cursor::kStart}};
  picture_bookmark_ = verdict_bookmark_ = 0;
  shown_.reset();
  done_ = false;
  result_ = {.test = {.has_golden = true}};
  run_.reset(type_.info.roles, {});
  guarded([&] {
    if (cursor_) {
      cursor_->reset(setup_);
    } else {
      cursor_.emplace(type_, setup_);
    }
    const std::vector<Field>& fields = cursor_->fields();
    run_.reset(type_.info.roles, fields);
    run_.trace.cells.reserve((last() + 1) * fields.size());
    run_.silhouette = silhouette_of(cursor_->game(), type_.info.roles);
    matcher_.emplace(recording_.run.trace.fields, fields, "", GoneFields::kIgnore);
    set_scope(intent_, type_.info.roles, setup_.params);
    checker_.emplace(intent_, fields);
    level_.figures.clear();
    cursor_->game().draw_level(level_);
    take_rows(cursor_->row());
  });
}

void Rerun::work(Tick tick, bool picture_only, const HasTime& has_time) {
  if (!cursor_) return;
  tick = std::min(tick, last());
  const bool one_way = !cursor_->has_snapshots();
  const bool picture_waits = one_way && tick < cursor_->tick() && !done_ && !picture_only;
  guarded([&] {
    if (!shows(tick) && !picture_waits) {
      if (reach(tick, has_time)) {
        picture_.figures.clear();
        cursor_->game().draw(picture_);
        shown_ = tick;
      }
      move_bookmark(picture_bookmark_);
    }
    const bool verdict_waits = one_way && !picture_waits && (picture_only || !shows(tick));
    if (!done_ && !verdict_waits) reach(last(), has_time);
  });
}

double Rerun::progress() const {
  return done_ ? 1 : static_cast<double>(run_.trace.rows()) / static_cast<double>(last() + 1);
}

bool Rerun::reach(Tick tick, const HasTime& has_time) {
  Cursor& cursor = *cursor_;
  const auto [marked_tick, mark] = *std::prev(marks_.upper_bound(tick));
  if (cursor.tick() > tick || cursor.tick() < marked_tick) cursor.go_to(mark);
  const Tick judged_before = judged();
  // Batches start small and double, so that a slow game overruns its time by little. The first is
  // always played, so that the work ends however late the frames are.
  for (Tick batch = 1; cursor.tick() < tick; batch = std::min(batch * 2, checkpoint_gap_)) {
    const Tick from = cursor.tick();
    const Tick count = std::min({batch, tick - from, checkpoint_gap_ - from % checkpoint_gap_});
    const auto inputs = std::span(recording_.inputs).subspan(from, count);
    if (from < judged()) {
      cursor.step_now(inputs.first(std::min(count, judged() - from)));
    } else {
      take_rows(cursor.run(inputs).rows);
      const bool is_checkpoint = cursor.has_snapshots() && cursor.tick() % checkpoint_gap_ == 0;
      if (is_checkpoint) marks_.emplace_hint(marks_.end(), cursor.tick(), cursor.mark());
    }
    if (!has_time()) break;
  }
  if (judged() > judged_before) move_bookmark(verdict_bookmark_);
  return cursor.tick() == tick;
}

/// Moves it to the present tick. Once there is a verdict, only the picture moves the cursor.
void Rerun::move_bookmark(Tick& bookmark) {
  if (done_ || !cursor_->has_snapshots()) return;
  const Tick old = std::exchange(bookmark, cursor_->tick());
  if (!marks_.contains(bookmark)) marks_.emplace(bookmark, cursor_->mark());
  if (old % checkpoint_gap_ == 0 || old == picture_bookmark_ || old == verdict_bookmark_) return;
  cursor_->release(marks_.extract(old).mapped());
}

void Rerun::take_rows(std::span<const double> rows) {
  const Tick first = run_.trace.rows();
  const Trace& recorded = recording_.run.trace;
  RunDiff& diff = result_.diff;
  if (!diff.divergence) {
    const auto expected = std::span(recorded.cells).subspan(first * recorded.fields.size());
    diff.divergence = matcher_.value().compare(first, expected, rows);
  }
  if (!diff.actual.nan) diff.actual.nan = first_nan(run_.trace.fields, first, rows);
  checker_.value().observe(first, rows);
  run_.append(type_.info.roles, rows);
  if (judged() == last()) conclude();
}

void Rerun::conclude() {
  done_ = true;
  result_.diff.expected.fate = recording_.run.fate;
  result_.diff.actual.fate = run_.fate;
  result_.failures = earliest_first(checker_.value().failures());
  if (!result_.failures.empty() || result_.diff.actual.nan) {
    result_.verdict = Verdict::kBroken;
  } else {
    result_.verdict = result_.diff.divergence ? Verdict::kDrifted : Verdict::kIdentical;
  }
}

/// A slider can reach values that a game throws at. That mustn't close the window.
void Rerun::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& exception) {
    stop();
    done_ = true;
    result_.verdict = Verdict::kError;
    result_.error = exception.what();
  }
}

}  // namespace surefoot::viewer::watch
