#include "harness/suite/conformance/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_session.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::conformance {
namespace {

std::uint64_t bits_of(double cell) { return std::bit_cast<std::uint64_t>(cell); }

}  // namespace

bool same_bits(std::span<const double> a, std::span<const double> b) {
  return std::ranges::equal(a, b, {}, bits_of, bits_of);
}

Rollout Subject::part(std::size_t from, std::size_t to) const {
  return {.inputs = std::span(inputs).subspan(from, to - from), .columns = columns};
}

std::span<const double> Subject::rows(std::size_t from, std::size_t to) const {
  return std::span(cells).subspan(from * fields.size(), (to - from + 1) * fields.size());
}

void Subject::expect_same(std::span<const double> expected, std::span<const double> got,
                          std::size_t from, std::string_view when) const {
  const std::size_t width = fields.size();
  if (got.size() != expected.size()) {
    throw Mismatch(fmt::format("{}, the rows end at tick {}, and not at {}", when,
                               from + got.size() / width - 1, from + expected.size() / width - 1));
  }
  const auto [wanted, found] = std::ranges::mismatch(expected, got, {}, bits_of, bits_of);
  if (wanted == expected.end()) return;
  const auto cell = static_cast<std::size_t>(wanted - expected.begin());
  throw Mismatch(fmt::format("{}, '{}' is {} at tick {}, and not {}", when,
                             fields[cell % width].name, *found, from + cell / width, *wanted));
}

void Client::start(const Setup& setup, bool audit) {
  const auto fields = remote::start_new_game(subject_.engine, connection_, setup, audit);
  if (fields != subject_.fields) throw Mismatch("the fields differ from those of the first start");
}

remote::Json Client::request(std::span<const Rollout> rollouts) const {
  return remote::encode_run(rollouts, subject_.engine.info().axes.size());
}

Cells Client::receive(const Rollout& rollout) {
  const remote::Message reply =
      connection_.receive(remote::Connection::timeouts_for(rollout.inputs.size()));
  if (rollout.columns.empty() && !reply.data.empty()) {
    throw Mismatch(fmt::format("{} bytes of data, though 'rows' is false", reply.data.size()));
  }
  return connection_.decode([&] { return remote::read_rollout(reply, rollout, subject_.fields); });
}

Cells Client::play(const Rollout& rollout) {
  connection_.send(request({&rollout, 1}));
  return receive(rollout);
}

void Client::expect_part(std::size_t from, std::size_t to, std::string_view when) {
  subject_.expect_same(subject_.rows(from, to), play(subject_.part(from, to)), from, when);
}

}  // namespace surefoot::conformance
