#pragma once

#include <cstddef>
#include <optional>

#include "viewer/watch/session.hpp"

namespace surefoot::viewer::watch {

/// The legend of the runs, and every field's value in the recorded run and one other.
class Inspector {
 public:
  /// `session` must outlive the inspector.
  explicit Inspector(Session& session) : session_(session) {}

  /// Fills the present panel.
  void show();

 private:
  void show_legend();
  void show_fields() const;

  Session& session_;
  /// The ghost whose fields are shown. Without one, the re-run's are.
  std::optional<std::size_t> ghost_;
};

}  // namespace surefoot::viewer::watch
