#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "harness/engines/engine.hpp"
#include "harness/engines/remote/connection.hpp"

namespace surefoot::remote {

/// A process whose game has been started, and can be started again under the same parameters.
struct GameProcess {
  std::unique_ptr<Connection> connection{};
  Params params{};
};

/// The engine of a `Program`. Its members may be called from any thread.
class RemoteEngine : public Engine {
 public:
  /// Starts a process, and asks it for the description.
  explicit RemoteEngine(Program program);

  [[nodiscard]] GameInfo describe() override { return info_; }
  [[nodiscard]] Features features() const override;
  [[nodiscard]] std::unique_ptr<Session> start(const Setup& setup) override;
  [[nodiscard]] std::unique_ptr<Session> start_in_used_process(const Setup& setup) override;
  [[nodiscard]] std::string load_level(const LevelRequest& request, Warnings& warnings) override;
  [[nodiscard]] LevelDescription describe_level(const LevelRequest& request,
                                                Warnings& warnings) override;
  [[nodiscard]] std::optional<std::string> build_level(const Blockout& blockout) override;
  [[nodiscard]] Layer level_settings(const std::filesystem::path& level) override;
  [[nodiscard]] bool follows_other_keys(std::string_view key) const override {
    return derived_keys_.contains(key);
  }
  [[nodiscard]] std::vector<std::string> explain_nondeterminism(
      const Setup& setup, std::span<const Input> inputs) override;
  [[nodiscard]] std::unique_ptr<LivePlay> play(const Setup& setup) override;

  // The rest serves its sessions.

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const GameInfo& info() const { return info_; }
  [[nodiscard]] bool has(std::string_view feature) const { return features_.contains(feature); }
  /// One that has started no game.
  [[nodiscard]] std::unique_ptr<Connection> new_process();
  /// Once the game has hung under some parameters, no more runs wait for it under those.
  void note_failure(const Params& params, const Failure& failure);
  void refuse_after_hang(const Params& params);
  /// Keeps a process for `start_in_used_process`.
  void keep_idle(GameProcess process);
  /// A level's path as the program knows it.
  [[nodiscard]] virtual std::string level_name(const std::filesystem::path& level) const;
  /// Throws `Error` for a stored level that must not be played.
  virtual void check_level(const std::string& /*level*/) const {}
  /// Whether a search should press that button.
  [[nodiscard]] virtual bool moves_character(const std::string& /*button*/) const { return true; }

 protected:
  /// The reply to `level`, which is asked only once for each request.
  const Message& ask_for_level(const LevelRequest& request);

  Program program_;
  GameInfo info_;

 private:
  Message ask_describer(const Json& request);

  std::set<std::string, std::less<>> features_;
  std::set<std::string_view> derived_keys_;
  std::size_t snapshot_bytes_ = 0;

  /// Guards the process that answers questions about files, and its answers.
  std::recursive_mutex describer_mutex_;
  std::unique_ptr<Connection> describer_;
  std::map<std::string, Message> levels_;

  std::mutex hang_mutex_;
  std::optional<std::pair<Params, Failure>> hang_;

  std::mutex idle_mutex_;
  /// Newest first.
  std::list<GameProcess> idle_;
};

}  // namespace surefoot::remote
