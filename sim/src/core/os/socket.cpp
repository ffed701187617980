#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/os/process.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::os {
namespace {

#ifdef _WIN32

using Length = int;
constexpr int kNoSignal = 0;

int last_socket_error() { return WSAGetLastError(); }
bool would_block() { return WSAGetLastError() == WSAEWOULDBLOCK; }
int poll_one(pollfd& wanted, int milliseconds) { return WSAPoll(&wanted, 1, milliseconds); }

void start_sockets() {
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
}

/// No child inherits a socket, since each is given a list of what it may.
Handle without_blocking(SOCKET socket) {
  u_long on = 1;
  ioctlsocket(socket, static_cast<long>(FIONBIO), &on);
  return Handle(static_cast<int>(socket), [](int descriptor) { closesocket(descriptor); });
}

#else

using Length = std::size_t;
constexpr int kNoSignal = MSG_NOSIGNAL;

int last_socket_error() { return errno; }
bool would_block() { return errno == EAGAIN; }
void start_sockets() {}

int poll_one(pollfd& wanted, int milliseconds) {
  int count = 0;
  do {
    count = poll(&wanted, 1, milliseconds);
  } while (count < 0 && errno == EINTR);
  return count;
}

/// No child inherits a socket, since each closes all but its standard streams.
Handle without_blocking(int socket) {
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  fcntl(socket, F_SETFL, O_NONBLOCK);
  return Handle(socket);
}

#endif

bool is_ready(const Handle& handle, short events, Milliseconds patience) {
  pollfd wanted{};
  wanted.fd = handle.get();
  wanted.events = events;
  return poll_one(wanted, static_cast<int>(patience.count())) > 0;
}

}  // namespace

bool Socket::send(std::string_view bytes, Milliseconds patience) {
  while (!bytes.empty()) {
    const auto sent =
        ::send(handle_.get(), bytes.data(), static_cast<Length>(bytes.size()), kNoSignal);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (!would_block() || !is_ready(handle_, POLLOUT, patience)) {
      return false;
    }
  }
  return true;
}

std::optional<std::size_t> Socket::receive(std::span<char> bytes, Milliseconds patience) {
  if (!is_ready(handle_, POLLIN, patience)) return 0;
  const auto count = recv(handle_.get(), bytes.data(), static_cast<Length>(bytes.size()), 0);
  if (count <= 0) return std::nullopt;
  return count;
}

Listener::Listener() {
  start_sockets();
  handle_ = without_blocking(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(handle_.get(), generic, size) != 0 || listen(handle_.get(), SOMAXCONN) != 0 ||
      getsockname(handle_.get(), generic, &size) != 0) {
    throw Error("no port can be opened on 127.0.0.1: " +
                std::system_category().message(last_socket_error()));
  }
  port_ = ntohs(address.sin_port);
}

std::optional<Socket> Listener::accept(Milliseconds patience) {
  if (!is_ready(handle_, POLLIN, patience)) return std::nullopt;
  Handle caller = without_blocking(::accept(handle_.get(), nullptr, nullptr));
  if (caller.get() < 0) return std::nullopt;
  const int on = 1;
  setsockopt(caller.get(), IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
  return Socket(std::move(caller));
}

}  // namespace surefoot::os
