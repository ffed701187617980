#pragma once

// Making a plan that keeps its intent into one that a person could play. Each step leaves it
// keeping the intent, and stops where the rehearsal's ticks run out.

#include "harness/repair/rehearsal.hpp"

namespace surefoot::repairing {

/// Takes back each edit that the intent can do without.
void undo_needless_edits(Rehearsal& rehearsal);

/// The smallest edit only just works, so this moves each a little further into its window.
void ease_edits(Rehearsal& rehearsal);

/// Widens the windows of jumps that have become narrow, and moves presses away from their edges.
void centre_jumps(Rehearsal& rehearsal);

}  // namespace surefoot::repairing
