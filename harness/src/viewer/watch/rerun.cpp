#include "viewer/watch/rerun.hpp"

#include <algorithm>
#include <exception>
#include "harness/run/compare/row_matcher.hpp"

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
  stop();
  setup_ = setup;
  head_ = parked_ = 0;
  shown_.reset();
  done_ = false;
  result_ = {.test = {.has_golden = true}};
  run_.reset(type_.info.roles, {});
  guarded([&] {
    game_ = type_.start(setup_);
    const std::vector<Field>& fields = game_->fields();
    run_.reset(type_.info.roles, fields);
    run_.trace.cells.reserve((last() + 1) * fields.size());
    run_.silhouette = silhouette_of(*game_, type_.info.roles);
    matcher_.emplace(recording_.run.trace.fields, fields, "", GoneFields::kIgnore);
    checker_.emplace(intent_, fields);
    level_.figures.clear();
    game_->draw_level(level_);
    for (const Slot slot : {kShowing, kJudging, kFirstCheckpoint}) game_->save(slot);
    rows_.resize(fields.size());
    game_->observe(rows_);
    take_rows();
  });
}

void Rerun::work(Tick tick, bool picture_only, const HasTime& has_time) {
  if (!game_) return;
  tick = std::min(tick, last());
  const bool one_way = type_.snapshot_size == 0;
  const bool picture_waits = one_way && tick < head_ && !done_ && !picture_only;
  guarded([&] {
    if (!shows(tick) && !picture_waits) show(tick, has_time);
    const bool verdict_waits = one_way && !picture_waits && (picture_only || !shows(tick));
    if (!done_ && !verdict_waits) reach(last(), has_time);
  });
}

void Rerun::show(Tick tick, const HasTime& has_time) {
  const bool arrived = reach(tick, has_time);
  game_->save(kShowing);
  parked_ = head_;
  if (!arrived) return;
  picture_.figures.clear();
  game_->draw(picture_);
  shown_ = tick;
}

double Rerun::progress() const {
  return done_ ? 1 : static_cast<double>(run_.trace.rows()) / static_cast<double>(last() + 1);
}

bool Rerun::reach(Tick tick, const HasTime& has_time) {
  go_near(tick);
  const Tick judged_before = judged();
  // Batches start small and double, so that a slow game overruns its time by little. The first is
  // always played, so that the work ends however late the frames are.
  for (Tick batch = 1; head_ < tick; batch = std::min(batch * 2, checkpoint_gap_)) {
    const Tick count = std::min({batch, tick - head_, checkpoint_gap_ - head_ % checkpoint_gap_});
    if (head_ == judged()) {
      play_new(count);
    } else {
      const Tick known = std::min(count, judged() - head_);
      game_->step(std::span(recording_.inputs).subspan(head_, known));
      head_ += known;
    }
    if (!has_time()) break;
  }
  if (judged() > judged_before) game_->save(kJudging);
  return head_ == tick;
}

/// Moves to the latest state at hand that isn't after `tick`.
void Rerun::go_near(Tick tick) {
  if (type_.snapshot_size == 0) {
    if (head_ <= tick) return;
    stop();
    game_ = type_.start(setup_);
    head_ = 0;
    return;
  }
  const auto consider = [&](std::size_t slot, Tick held) {
    if (held > tick || (head_ <= tick && held <= head_)) return;
    game_->restore(slot);
    head_ = held;
  };
  const Tick checkpoint = std::min(tick, judged()) / checkpoint_gap_;
  consider(kJudging, judged());
  consider(kFirstCheckpoint + checkpoint, checkpoint * checkpoint_gap_);
  consider(kShowing, parked_);
}

void Rerun::play_new(Tick count) {
  rows_.resize(count * run_.trace.fields.size());
  game_->run(std::span(recording_.inputs).subspan(head_, count), rows_);
  head_ += count;
  if (head_ % checkpoint_gap_ == 0) game_->save(kFirstCheckpoint + head_ / checkpoint_gap_);
  take_rows();
}

void Rerun::take_rows() {
  const Tick first = run_.trace.rows();
  const Trace& recorded = recording_.run.trace;
  RunDiff& diff = result_.diff;
  if (!diff.divergence) {
    const auto expected = std::span(recorded.cells).subspan(first * recorded.fields.size());
    diff.divergence = matcher_.value().compare(first, expected, rows_);
  }
  if (!diff.actual.nan) diff.actual.nan = first_nan(run_.trace.fields, first, rows_);
  checker_.value().observe(first, rows_);
  run_.append(type_.info.roles, rows_);
  if (judged() == last()) conclude();
}

void Rerun::conclude() {
  done_ = true;
  result_.failures = checker_.value().failures();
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
