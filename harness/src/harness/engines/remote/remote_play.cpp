#include "harness/engines/remote/remote_play.hpp"

#include <algorithm>

#include "harness/engines/remote/audit.hpp"
#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/remote_session.hpp"

namespace surefoot::remote {
namespace {

class RemotePlay final : public LivePlay {
 public:
  RemotePlay(const RemoteEngine& engine, const Setup& setup)
      : engine_(engine),
        setup_(setup),
        connection_(std::in_place, engine.program(), true),
        fields_(send_start(engine, *connection_, setup, engine.has("audit"))) {
    const Json look{{"inputs", Json::array()}, {"rows", true}};
    first_row_ = values_of<double>(
        connection_->ask({{"op", "run"}, {"rollouts", Json::array({look})}}).data);
    if (fields_.empty() || first_row_.size() != fields_.size()) {
      connection_->refuse_reply("run", "it isn't one row");
    }
    connection_->send({{"op", "play"}});
  }

  [[nodiscard]] const std::vector<Field>& fields() const override { return fields_; }
  [[nodiscard]] Row first_row() const override { return first_row_; }

  std::optional<Ticks> next() override {
    if (!connection_) return std::nullopt;
    const std::optional<Message> message = connection_->listen(std::chrono::milliseconds(100));
    if (!message) return Ticks{};
    Ticks ticks{.rows = values_of<double>(message->data)};
    ticks.inputs = connection_->decode("play", [&] {
      return read_inputs(message->json.value("inputs", Json::array()), ticks.rows.size() + 1);
    });
    if (ticks.rows.size() != ticks.inputs.size() * fields_.size()) {
      connection_->refuse_reply("play", "it hasn't one row for each input");
    }
    if (message->json.contains("done")) {
      take_audit();
      close();
    }
    return ticks;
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
  void take_audit() {
    try {
      if (engine_.has("audit")) live_ = read_audit(*connection_);
    } catch (const Error&) {
      live_.reset();  // A game that has quit can't be asked, and the recording stands without it.
    }
  }

  const RemoteEngine& engine_;
  Setup setup_;
  std::optional<Connection> connection_;
  std::vector<Field> fields_;
  std::vector<double> first_row_;
  std::optional<Audit> live_;
};

}  // namespace

std::unique_ptr<LivePlay> start_live_play(const RemoteEngine& engine, const Setup& setup) {
  return std::make_unique<RemotePlay>(engine, setup);
}

}  // namespace surefoot::remote
