#include "surefoot/harness/shard.hpp"

#include <fmt/core.h>

#include "surefoot/core/text.hpp"

namespace surefoot {

Option shard_option() {
  return {"--shard", Arity::kOptional, "I/N", "Run only the I-th of N parts, counting from 1"};
}

Shard read_shard(const Arguments& arguments) {
  if (!arguments.has("--shard")) return {};
  const std::string text = arguments.text("--shard");
  if (const std::size_t slash = text.find('/'); slash != std::string::npos) {
    const std::string place = "--shard " + text;
    const Shard shard{parse_count(text.substr(0, slash), place),
                      parse_count(text.substr(slash + 1), place)};
    if (shard.number >= 1 && shard.number <= shard.count) return shard;
  }
  throw Error("--shard", fmt::format("'{}' is not I/N with I from 1 to N; the first of four "
                                     "parts is 1/4",
                                     text));
}

}  // namespace surefoot
