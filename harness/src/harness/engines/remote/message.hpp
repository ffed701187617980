#pragma once

// The protocol's framing, apart from any socket.

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot::remote {

using Json = nlohmann::json;

struct Message {
  Json json{};
  std::string data{};
};

/// What breaks the protocol. It is a `Json::exception`, as for JSON of the wrong shape.
class BadMessage final : public Json::exception {
 public:
  explicit BadMessage(const std::string& cause) : Json::exception(0, cause.c_str()) {}
};

/// `what()`, without the library's error code.
[[nodiscard]] std::string cause_of(const Json::exception& error);

[[nodiscard]] std::string encode_message(const Json& json, std::string_view data = {});

/// Finds the messages in a stream of bytes, however that is split.
class MessageReader {
 public:
  void feed(std::string_view bytes);
  /// Nothing until a whole message has come. Throws `BadMessage` as soon as the bytes can't be one.
  [[nodiscard]] std::optional<Message> next();
  /// How many bytes belong to no message that `next` has given.
  [[nodiscard]] std::size_t unread() const { return bytes_.size() - next_; }

 private:
  std::string bytes_;
  std::size_t next_ = 0;
};

}  // namespace surefoot::remote
