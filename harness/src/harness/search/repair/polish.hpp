#pragma once

// Making a plan that keeps its intent into one that a person could play. Each step leaves it
// keeping the intent, and stops where its budget runs out.

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// Takes back each edit that the intent can do without.
void undo_needless_edits(PlanPlayer& player);

/// The smallest edit only just works, so this moves each a little further into its window.
void ease_edits(PlanPlayer& player);

/// Widens the windows of jumps that have become narrow, and moves presses away from their edges.
void centre_jumps(PlanPlayer& player);

}  // namespace surefoot::repairing
