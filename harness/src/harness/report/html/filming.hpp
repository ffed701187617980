#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "harness/report/html/footage.hpp"
#include "harness/suite/test_run.hpp"

namespace surefoot::html {

/// Keeps one copy of each level's drawing. Any thread may use it.
class LevelLibrary {
 public:
  [[nodiscard]] std::shared_ptr<const Drawing> share(Drawing level);

 private:
  std::mutex mutex_;
  std::multimap<std::size_t, std::shared_ptr<const Drawing>> by_figure_count_;
};

/// Plays a judged test again for the report, while its golden is still the old one. Of a test that
/// the report doesn't show, it keeps only the tunings. No game may be running.
[[nodiscard]] std::shared_ptr<const Footage> film(const TestRun& test_run, const TestResult& result,
                                                  LevelLibrary& levels);

}  // namespace surefoot::html
