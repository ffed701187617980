#pragma once

// Making a part of a run keep what the recorded one kept and gained.

#include <vector>

#include "harness/search/repair/plan_player.hpp"

namespace surefoot::repairing {

/// A lasting field, in the recorded run and today.
struct HeldField {
  std::size_t recorded_column = 0;
  std::size_t column = 0;
  /// By how much today's value differs as the part begins. An earlier loss isn't this part's.
  double offset = 0;
};

/// Its members take a part whose segments are the recorded ones.
class Outcomes {
 public:
  /// Without `recorded`, which must outlive this, no field is ever held.
  Outcomes(const RepairTask& task, const Trace* recorded);

  /// Those that rise in the recorded `part`. `start` is today's row where it begins.
  [[nodiscard]] std::vector<HeldField> gains(const Plan& part, Row start) const;
  /// Those of which `played` ends with less than the recorded `part`, or with more than that
  /// began or ended with.
  [[nodiscard]] std::vector<HeldField> losses(const Plan& part, const Trace& played) const;
  /// Makes the task's goal, and the unedited `part`, keep a field as the recorded run did.
  void hold(const HeldField& field, RepairTask& task, Plan& part) const;

 private:
  const Roles& roles_;
  const Trace* recorded_;
  std::vector<HeldField> lasting_;
};

}  // namespace surefoot::repairing
