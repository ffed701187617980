#include "harness/engines/remote/message.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "surefoot/core/files.hpp"

namespace surefoot::remote {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The sizes of the JSON and of the data.
using Header = std::array<std::uint32_t, 2>;

constexpr std::size_t kMostJsonBytes = std::size_t{16} << 20U;
constexpr int kMostJsonDepth = 64;

/// Copying or printing JSON recurses, so deep nesting would overflow the stack.
void check_depth(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '"') in_string = !in_string;
    if (in_string) {
      if (letter == '\\') ++i;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > kMostJsonDepth) {
      throw BadMessage(fmt::format("its JSON is nested more than {} deep", kMostJsonDepth));
    }
  }
}

Json parse_object(std::string_view text) {
  check_depth(text);
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::exception& error) {
    throw BadMessage(
        fmt::format("its {} bytes of JSON are malformed: {}", text.size(), cause_of(error)));
  }
  if (json.is_object()) return json;
  throw BadMessage(fmt::format("its JSON must be an object, but is {}", json.type_name()));
}

}  // namespace

std::string cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  return std::string(text.starts_with("[json.") ? text.substr(text.find("] ") + 2) : text);
}

std::string encode_message(const Json& json, std::string_view data) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  const Header sizes{static_cast<std::uint32_t>(text.size()),
                     static_cast<std::uint32_t>(data.size())};
  std::string bytes(reinterpret_cast<const char*>(sizes.data()), sizeof sizes);
  bytes.append(text).append(data);
  return bytes;
}

void MessageReader::feed(std::string_view bytes) {
  bytes_.erase(0, std::exchange(next_, 0));
  bytes_.append(bytes);
}

std::optional<Message> MessageReader::next() {
  Header sizes{};
  if (unread() < sizeof sizes) return std::nullopt;
  std::memcpy(sizes.data(), bytes_.data() + next_, sizeof sizes);
  const auto [json_size, data_size] = sizes;
  if (json_size > kMostJsonBytes || data_size > kMaxFileBytes) {
    throw BadMessage(
        fmt::format("its header announces {} bytes of JSON and {} of data, but the limits are {} "
                    "and {} MiB",
                    json_size, data_size, kMostJsonBytes >> 20U, kMaxFileBytes >> 20U));
  }
  const std::string_view body = std::string_view{bytes_}.substr(next_ + sizeof sizes);
  if (body.size() < json_size + data_size) return std::nullopt;
  Json json = parse_object(body.substr(0, json_size));
  next_ += sizeof sizes + json_size + data_size;
  return Message{std::move(json), std::string(body.substr(json_size, data_size))};
}

}  // namespace surefoot::remote
