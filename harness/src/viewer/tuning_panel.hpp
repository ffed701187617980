#pragma once

#include <array>
#include <iosfwd>
#include <string>

#include "viewer/tuning_editor.hpp"

namespace surefoot::viewer {

/// A preset menu, a save button, and a slider for each parameter that applies.
class TuningPanel {
 public:
  /// `log` is told what each save changed. Both must outlive the panel.
  TuningPanel(TuningEditor& editor, std::ostream& log) : editor_(editor), log_(log) {}

  /// Fills the rest of the present `Panel`. Errors are shown, not thrown.
  void show();

  /// A slider is held, so more changes may follow.
  [[nodiscard]] bool dragging() const { return dragging_; }

  /// As the save button: to the tuning's file, or else to a new one.
  void save();

  /// What came of the last change or save, if anything is to be said.
  [[nodiscard]] const std::string& message() const { return message_; }
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  void show_toolbar();
  void show_group(std::string_view group);
  void show_param(const ParamInfo& param);
  void show_footer();
  /// Runs `change`, and keeps its error to show.
  template <class Change>
  void attempt(Change change);

  TuningEditor& editor_;
  std::ostream& log_;
  std::array<char, 64> filter_{};
  std::string message_;
  bool failed_ = false;
  bool dragging_ = false;
  /// The held slider's range, which must not move under the pointer.
  double held_reach_ = 0;
  const ParamInfo* held_ = nullptr;
  const ParamInfo* explained_ = nullptr;
};

}  // namespace surefoot::viewer
