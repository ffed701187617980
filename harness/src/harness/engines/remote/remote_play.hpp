#pragma once

#include <memory>

#include "harness/engines/remote/remote_engine.hpp"

namespace surefoot::remote {

/// Opens the program's own window. `engine` must outlive the result.
[[nodiscard]] std::unique_ptr<LivePlay> start_live_play(const RemoteEngine& engine,
                                                        const Setup& setup);

}  // namespace surefoot::remote
