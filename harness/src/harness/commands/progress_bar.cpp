#include "harness/commands/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <mutex>
#include <ostream>

namespace surefoot {
namespace {

class Bar {
 public:
  Bar(std::ostream& stream, std::string label) : stream_(stream), label_(std::move(label)) {}
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;
  ~Bar() {
    if (shown_) stream_ << "\r\x1b[K" << std::flush;
  }

  void show(double share) {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < next_) return;
    next_ = Clock::now() + kInterval;
    shown_ = true;
    share = std::clamp(share, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(share * kWidth), '#');
    stream_ << fmt::format("\r{} [{:{}}] {:3.0f}%", label_, filled, kWidth, share * 100)
            << std::flush;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{200};
  static constexpr int kWidth = 30;

  std::ostream& stream_;
  std::string label_;
  std::mutex mutex_;
  Clock::time_point next_ = Clock::now() + kInterval;
  bool shown_ = false;
};

}  // namespace

Progress progress_bar(Context& context, std::string label) {
  if (!context.progress) return {};
  return [bar = std::make_shared<Bar>(context.err, std::move(label))](double share) {
    bar->show(share);
  };
}

}  // namespace surefoot
