#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "harness/engines/session.hpp"

namespace surefoot::remote {

/// The inputs that lead from tick 0 to where a game is, and to each of its snapshots.
class History {
 public:
  /// Goes to where `rollout` starts.
  void begin(const Rollout& rollout);
  /// Adds the first `ticks` of its inputs.
  void end(const Rollout& rollout, std::size_t ticks);
  void release(std::size_t slot) { snapshots_.erase(slot); }

  [[nodiscard]] std::vector<Input> inputs() const;

 private:
  /// One rollout's inputs. Snapshots share the parts that they have in common.
  struct Part {
    std::shared_ptr<Part> before{};
    std::vector<Hold> holds{};

    ~Part();
  };

  std::shared_ptr<Part> here_;
  std::map<std::size_t, std::shared_ptr<Part>> snapshots_;
};

}  // namespace surefoot::remote
