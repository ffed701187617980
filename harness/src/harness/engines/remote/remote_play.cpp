#include "harness/engines/remote/remote_play.hpp"

#include <algorithm>

#include "harness/engines/remote/audit.hpp"
#include "harness/engines/remote/remote_session.hpp"

namespace surefoot::remote {
namespace {

class RemotePlay final : public LivePlay {
 public:
  RemotePlay(const RemoteEngine& engine, const Setup& setup)
      : engine_(engine),
        setup_(setup),
        connection_(std::in_place, engine.program(), true),
        fields_(start_new_game(engine, *connection_, setup, engine.has("audit"))) {
    const Json look{{"inputs", Json::array()}, {"rows", true}};
    const Message reply = connection_->ask({{"op", "run"}, {"rollouts", Json::array({look})}});
    first_row_ = connection_->decode([&] { return read_rows(reply.data, fields_, 1, 1); });
    connection_->send({{"op", "play"}});
  }

  [[nodiscard]] const std::vector<Field>& fields() const override { return fields_; }
  [[nodiscard]] Row first_row() const override { return first_row_; }

  std::optional<Ticks> next() override {
    if (!connection_) return std::nullopt;
    try {
      return listen();
    } catch (const GameError& error) {
      if (error.failure().tick) throw;
      throw GameError(error.failure(), after_tick(ticks_played_));
    }
  }

  void close() override { connection_.reset(); }

  std::vector<std::string> explain_difference(std::span<const Input> inputs) override {
    if (!engine_.has("audit")) return {};
    const Audit replayed = audit_run(engine_, setup_, inputs);
    Audit live = live_.value_or(replayed);
    // The play went on for longer than `inputs`.
    for (auto& part : live.changes) {
      part.second.erase(part.second.upper_bound(static_cast<std::uint32_t>(inputs.size())),
                        part.second.end());
    }
    return compare_audits(replayed, live);
  }

 private:
  Ticks listen() {
    const std::optional<Message> message = connection_->listen(std::chrono::milliseconds(100));
    if (!message) return {};
    Ticks ticks =
        connection_->decode([&] { return read_ticks(*message, fields_, engine_.info()); });
    ticks_played_ += ticks.inputs.size();
    if (message->json.contains("done")) {
      take_audit();
      close();
    }
    return ticks;
  }

  void take_audit() {
    try {
      if (engine_.has("audit")) live_ = ask_for_audit(*connection_);
    } catch (const Error&) {
      live_.reset();  // A game that has quit can't be asked, and the recording stands without it.
    }
  }

  const RemoteEngine& engine_;
  Setup setup_;
  std::optional<Connection> connection_;
  std::vector<Field> fields_;
  std::vector<double> first_row_;
  std::uint64_t ticks_played_ = 0;
  std::optional<Audit> live_;
};

}  // namespace

std::unique_ptr<LivePlay> start_live_play(const RemoteEngine& engine, const Setup& setup) {
  return std::make_unique<RemotePlay>(engine, setup);
}

}  // namespace surefoot::remote
