#include "harness/commands/own_window.hpp"

#include <fmt/core.h>

#include <exception>
#include <ostream>

#include "core/os/process.hpp"
#include "harness/commands/free_name.hpp"
#include "harness/engines/engine.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/verify.hpp"
#include "surefoot/replays/recorder.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

void record_until_closed(LivePlay& play, Journal& journal, std::vector<Input>& inputs) {
  const os::InterruptCatcher interrupt;
  const std::size_t width = play.fields().size();
  while (const std::optional<LivePlay::Ticks> ticks = play.next()) {
    for (std::size_t i = 0; i < ticks->inputs.size(); ++i) {
      journal.append(ticks->inputs[i], std::span(ticks->rows).subspan(i * width, width));
      inputs.push_back(ticks->inputs[i]);
    }
    if (interrupt.caught()) return;
  }
}

Exit check_replay(Context& context, const fs::path& output, LivePlay& play,
                  std::span<const Input> inputs) {
  const std::vector<TestCase> replay{
      {.name = output.stem().string(), .golden = output, .has_golden = true}};
  const TestResult result = verify_replays(context.game, replay).front();
  if (result.verdict == Verdict::kError) throw Error(result.error);
  if (!result.diff.divergence) {
    context.out << "It replays bit for bit without the window.\n";
    return Exit::kOk;
  }
  const Divergence& divergence = *result.diff.divergence;
  context.out << unrepeatable_play_text(divergence,
                                        play.explain_difference(inputs.first(divergence.tick)));
  return Exit::kNo;
}

}  // namespace

Exit play_in_own_window(Context& context, const ReplayHeader& header, const fs::path& output) {
  const std::unique_ptr<LivePlay> play = context.game.engine->play(header.setup);
  std::optional<Journal> journal(std::in_place, output, header, play->fields(), play->first_row());
  std::vector<Input> inputs;
  std::exception_ptr failure;
  try {
    record_until_closed(*play, *journal, inputs);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  play->close();

  if (inputs.empty()) {
    journal.reset();
    fs::remove(fs::path(output) += ".part");
    context.out << fmt::format("Nothing was played, so {} is as it was\n", output.string());
  } else {
    if (const fs::path old = set_aside(output); !old.empty()) {
      context.out << fmt::format("Kept the recording that was in {} as {}\n", output.string(),
                                 old.string());
    }
    journal->finish();
    context.out << fmt::format("Saved {}: {}\n", output.string(),
                               describe_length(inputs.size(), header.tick_rate));
  }
  context.out.flush();
  if (failure) std::rethrow_exception(failure);
  return inputs.empty() ? Exit::kOk : check_replay(context, output, *play, inputs);
}

}  // namespace surefoot
