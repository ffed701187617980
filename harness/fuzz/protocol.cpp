// Reads the input as what a client sends, and tries each message as the reply to every request.

#include <algorithm>
#include <array>
#include <deque>

#include "fuzz/support.hpp"
#include "harness/engines/remote/game_output.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::fuzz {
namespace {

using remote::Json;
using remote::Message;

/// Only this exception becomes an error that names the game.
template <class Read>
void try_reading(Read read) {
  try {
    read();
  } catch (const Json::exception& error) {
    static_cast<void>(remote::printable(remote::cause_of(error)));
  }
}

/// The messages up to the first that is refused, when `bytes` come in pieces of that size.
std::vector<Message> messages_in(std::string_view bytes, std::size_t piece) {
  std::vector<Message> messages;
  remote::MessageReader reader;
  try_reading([&] {
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      reader.feed(bytes.substr(at, piece));
      while (auto message = reader.next()) messages.push_back(std::move(*message));
    }
  });
  return messages;
}

/// Later messages are read with the description and the fields of earlier ones.
class Host {
 public:
  void read(const Message& message) {
    const Json& json = message.json;
    try_reading([&] {
      const std::string error = remote::read_notices(json).error.value_or("");
      const std::string quote = remote::quote_lines(error + message.data);
      require(quote.find('\x1b') == std::string::npos, "a game's words hold no escape code");
      require(Json(quote).dump(-1, ' ', false, Json::error_handler_t::ignore) ==
                  Json(quote).dump(-1, ' ', false, Json::error_handler_t::replace),
              "a game's words are UTF-8");
    });
    try_reading([&] {
      game_ = remote::read_description(json, [&](std::string text) -> std::string_view {
                return texts_.emplace_back(std::move(text));
              }).info;
    });
    try_reading([&] { static_cast<void>(remote::read_level_settings(json, "level")); });
    try_reading([&] { fields_ = remote::read_fields(json); });
    try_reading([&] { static_cast<void>(remote::read_audit(message)); });
    try_reading([&] {
      Drawing drawing;
      remote::read_figures(json, drawing);
    });
    try_reading([&] {
      const LivePlay::Ticks ticks = remote::read_ticks(message, fields_, game_);
      require(ticks.rows.size() == ticks.inputs.size() * fields_.size(), "each input has a row");
    });
    try_reading([&] {
      const std::vector<double> cells = remote::read_rows(message.data, fields_, 1, SIZE_MAX);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        static_cast<void>(format_value(fields_[i % fields_.size()], cells[i]));
      }
    });
  }

 private:
  std::deque<std::string> texts_;
  GameInfo game_;
  std::vector<Field> fields_{{"x"}};
};

void try_stream(std::string_view bytes) {
  const std::vector<Message> messages = messages_in(bytes, bytes.size());
  const auto same = [](const Message& a, const Message& b) {
    return a.json == b.json && a.data == b.data;
  };
  require(std::ranges::equal(messages, messages_in(bytes, 3), same),
          "the messages don't depend on how the bytes are split");
  Host host;
  for (const Message& message : messages) host.read(message);

  // A mutation seldom keeps a header right, so each line is also tried as a message's JSON.
  for (std::size_t at = 0, end = 0; at < bytes.size(); at = end + 1) {
    end = std::min(bytes.find('\n', at), bytes.size());
    const std::array<std::uint32_t, 2> sizes{static_cast<std::uint32_t>(end - at), 0};
    const std::string header(reinterpret_cast<const char*>(sizes.data()), sizeof sizes);
    const std::string framed = header + std::string(bytes.substr(at, end - at));
    for (const Message& message : messages_in(framed, framed.size())) host.read(message);
  }
}

}  // namespace
}  // namespace surefoot::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::try_stream(surefoot::fuzz::bytes_of(data, size));
  return 0;
}
