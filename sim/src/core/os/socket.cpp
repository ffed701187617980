#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

#include "core/os/process.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::os {
namespace {

bool is_ready(const Handle& handle, short events, Milliseconds patience) {
  pollfd wanted{handle.get(), events, 0};
  int count = 0;
  do {
    count = poll(&wanted, 1, static_cast<int>(patience.count()));
  } while (count < 0 && errno == EINTR);
  return count > 0;
}

}  // namespace

bool Socket::send(std::string_view bytes, Milliseconds patience) {
  while (!bytes.empty()) {
    const ssize_t sent =
        ::send(handle_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EAGAIN || !is_ready(handle_, POLLOUT, patience)) {
      return false;
    }
  }
  return true;
}

std::optional<std::size_t> Socket::receive(std::span<char> bytes, Milliseconds patience) {
  if (!is_ready(handle_, POLLIN, patience)) return 0;
  const ssize_t count = recv(handle_.get(), bytes.data(), bytes.size(), 0);
  if (count <= 0) return std::nullopt;
  return count;
}

Listener::Listener() : handle_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(handle_.get(), generic, size) != 0 || listen(handle_.get(), SOMAXCONN) != 0 ||
      getsockname(handle_.get(), generic, &size) != 0) {
    throw Error(std::string("no port can be opened on 127.0.0.1: ") + std::strerror(errno));
  }
  port_ = ntohs(address.sin_port);
}

std::optional<Socket> Listener::accept(Milliseconds patience) {
  if (!is_ready(handle_, POLLIN, patience)) return std::nullopt;
  Handle caller(accept4(handle_.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (caller.get() < 0) return std::nullopt;
  const int on = 1;
  setsockopt(caller.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return Socket(std::move(caller));
}

}  // namespace surefoot::os
