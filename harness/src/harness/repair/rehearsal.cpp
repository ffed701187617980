#include "harness/repair/rehearsal.hpp"

namespace surefoot::repairing {

Rehearsal::Rehearsal(Job& job, Plan& plan, std::uint64_t allowance)
    : job_(job),
      plan_(plan),
      allowance_(allowance),
      cursor_(job.game, job.setup),
      referee_(job.game.info.roles, cursor_.fields(), job.intent),
      start_{.standing = referee_.start(cursor_.row())} {}

bool Rehearsal::exhausted() const {
  if (const Progress& progress = job_.options.progress) {
    progress(static_cast<double>(job_.ticks_spent + cursor_.ticks_spent()) /
             static_cast<double>(job_.options.budget));
  }
  return cursor_.ticks_spent() >= allowance_;
}

std::span<const double> Rehearsal::run(const Phrase& phrase, std::size_t length) {
  inputs_.clear();
  append_inputs(inputs_, phrase, length);
  return cursor_.run(inputs_);
}

void Rehearsal::step(const Phrase& phrase, std::size_t length) {
  inputs_.clear();
  append_inputs(inputs_, phrase, length);
  cursor_.step(inputs_);
}

bool Rehearsal::play(const Phrase& phrase, Standing& standing) {
  if (phrase.length == 0) return true;
  if (phrase.presses) standing.has_jumped = false;
  const std::size_t width = cursor_.fields().size();
  const std::span<const double> rows = run(phrase, phrase.length);
  for (std::size_t cell = 0; cell < rows.size(); cell += width) {
    if (!referee_.follow(standing, rows.subspan(cell, width))) return false;
  }
  return meets(standing, rows.last(width), phrase.demands);
}

std::optional<Point> Rehearsal::after(const Point& point) {
  cursor_.go_to(point.mark);
  Standing standing = point.standing;
  if (!play(plan_.phrases[point.phrase], standing)) return std::nullopt;
  return Point{point.phrase + 1, cursor_.mark(), standing};
}

bool Rehearsal::holds_from(const Point& point) {
  cursor_.go_to(point.mark);
  Standing standing = point.standing;
  for (const Phrase& phrase : std::span(plan_.phrases).subspan(point.phrase)) {
    if (!play(phrase, standing)) return false;
  }
  return true;
}

}  // namespace surefoot::repairing
