#include "vm/io/transfers.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <vector>

#include "vm/io/blocking_call.h"
#include "vm/reporting/run_report.h"
#include "vm/threads/environment.h"

namespace peep::vm::green {
namespace {

// A file never makes anyone wait. A socket can be asked not to, call by call. Anything else must be polled first,
// but for the kernel's random devices in a seeded run, which are not read at all.
enum class Kind : uint8_t { unknown, file, socket, stream, entropy };

bool is_random_device(const struct stat& status) {
  constexpr unsigned kMemoryDevices = 1, kRandom = 8, kUnlimitedRandom = 9;
  return S_ISCHR(status.st_mode) && (status.st_rdev == makedev(kMemoryDevices, kRandom) ||
                                     status.st_rdev == makedev(kMemoryDevices, kUnlimitedRandom));
}

// By descriptor, until it is closed, so that reading a file costs no second system call.
std::vector<Kind> kinds;

Kind kind_of(int descriptor) {
  const auto index = static_cast<size_t>(descriptor);
  if (index < kinds.size() && kinds[index] != Kind::unknown) return kinds[index];
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return Kind::file;  // the call itself will fail
  if (index >= kinds.size()) kinds.resize(index + 1);
  if (is_seeded() && is_random_device(status)) return kinds[index] = Kind::entropy;
  const bool is_file = S_ISREG(status.st_mode) || S_ISBLK(status.st_mode) || S_ISDIR(status.st_mode);
  return kinds[index] = is_file ? Kind::file : S_ISSOCK(status.st_mode) ? Kind::socket : Kind::stream;
}

void forget(int descriptor) {
  BlockingCall::release(descriptor);
  if (static_cast<size_t>(descriptor) < kinds.size()) kinds[descriptor] = Kind::unknown;
}

// Sets EAGAIN if not.
bool is_ready(int descriptor, short events) {
  pollfd entry{descriptor, events, 0};
  if (descriptor < 0 || ::poll(&entry, 1, 0) > 0) return true;
  errno = EAGAIN;
  return false;
}

bool is_blocking(int descriptor) { return (::fcntl(descriptor, F_GETFL) & O_NONBLOCK) == 0; }

// For the socket calls that have no flag for it.
template <class Call>
auto without_blocking(int socket, Call call) {
  const int mode = ::fcntl(socket, F_GETFL);
  if ((mode & O_NONBLOCK) != 0) return call();
  ::fcntl(socket, F_SETFL, mode | O_NONBLOCK);
  const auto result = call();
  ::fcntl(socket, F_SETFL, mode);
  return result;
}

// Repeats `once(descriptor)`, which must not block, for as long as the real call would have waited.
template <class Once>
ssize_t when_ready(BlockingCall& call, int flags, Once once) {
  for (;;) {
    const ssize_t result = once(call.descriptor());
    if (result >= 0 || errno != EAGAIN || (flags & MSG_DONTWAIT) != 0 || !is_blocking(call.descriptor())) return result;
    if (!call.wait()) return -1;
  }
}

template <class Once>
ssize_t receive(int descriptor, int flags, Once once) {
  note_outside_influence("input");
  BlockingCall call(descriptor, POLLIN);
  return when_ready(call, flags, once);
}

// A blocking write goes on until all is written. `once(descriptor, done)` writes some of the rest.
template <class Once>
ssize_t transmit(int descriptor, size_t size, int flags, Once once) {
  BlockingCall call(descriptor, POLLOUT);
  ssize_t done = 0;
  // A slow reader of a seeded run's output holds up the whole VM, so that it cannot move the schedule.
  const bool holds_vm = is_seeded() && (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO);
  for (;;) {
    const ssize_t written = when_ready(call, flags, [&](int current) {
      pollfd room{current, POLLOUT, 0};
      ssize_t result = 0;
      while ((result = once(current, done)) < 0 && errno == EAGAIN && holds_vm) ::poll(&room, 1, -1);
      return result;
    });
    if (written <= 0) return done > 0 ? done : written;
    done += written;
    if (static_cast<size_t>(done) >= size) return done;
  }
}

size_t total_size(std::span<const iovec> buffers) {
  size_t size = 0;
  for (const iovec& buffer : buffers) size += buffer.iov_len;
  return size;
}

// The part of the buffers that begins `skip` bytes in, and is at most `limit` bytes long.
auto slice(std::span<const iovec> buffers, size_t skip, size_t limit) {
  boost::container::small_vector<iovec, 4> part;
  for (const iovec& buffer : buffers) {
    const size_t skipped = std::min(skip, buffer.iov_len);
    const size_t size = std::min(limit, buffer.iov_len - skipped);
    if (size > 0) part.push_back({static_cast<std::byte*>(buffer.iov_base) + skipped, size});
    skip -= skipped;
    limit -= size;
  }
  return part;
}

msghdr message_of(const iovec* buffers, size_t count) {
  msghdr message{};
  message.msg_iov = const_cast<iovec*>(buffers);
  message.msg_iovlen = count;
  return message;
}

int finish_connecting(int descriptor) {
  BlockingCall call(descriptor, POLLOUT);
  while (!is_ready(call.descriptor(), POLLOUT)) {
    if (!call.wait()) return -1;
  }
  int error = 0;
  socklen_t error_size = sizeof error;
  if (getsockopt(call.descriptor(), SOL_SOCKET, SO_ERROR, &error, &error_size) != 0) return -1;
  errno = error;
  return error == 0 ? 0 : -1;
}

}  // namespace

ssize_t read(int descriptor, void* buffer, size_t size) {
  if (descriptor == STDIN_FILENO) note_outside_influence("input");
  if (size == 0 || kind_of(descriptor) == Kind::file) return ::read(descriptor, buffer, size);
  const iovec whole{buffer, size};
  return green::readv(descriptor, &whole, 1);
}

ssize_t readv(int descriptor, const iovec* buffers, int count) {
  const Kind kind = kind_of(descriptor);
  if (kind == Kind::file) return ::readv(descriptor, buffers, count);
  if (kind == Kind::entropy) {
    const std::span all(buffers, count);
    for (const iovec& buffer : all) draw_entropy({static_cast<std::byte*>(buffer.iov_base), buffer.iov_len});
    return static_cast<ssize_t>(total_size(all));
  }
  if (kind == Kind::socket) {
    msghdr message = message_of(buffers, count);
    return green::recvmsg(descriptor, &message, 0);
  }
  return receive(descriptor, 0,
                 [&](int stream) { return is_ready(stream, POLLIN) ? ::readv(stream, buffers, count) : -1; });
}

ssize_t recv(int descriptor, void* buffer, size_t size, int flags) {
  return green::recvfrom(descriptor, buffer, size, flags, nullptr, nullptr);
}

ssize_t recvfrom(int descriptor, void* buffer, size_t size, int flags, sockaddr* sender, socklen_t* sender_size) {
  return receive(descriptor, flags, [&](int socket) {
    return ::recvfrom(socket, buffer, size, flags | MSG_DONTWAIT, sender, sender_size);
  });
}

ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
  return receive(descriptor, flags, [&](int socket) { return ::recvmsg(socket, message, flags | MSG_DONTWAIT); });
}

ssize_t write(int descriptor, const void* buffer, size_t size) {
  if (kind_of(descriptor) == Kind::file) return ::write(descriptor, buffer, size);
  const iovec whole{const_cast<void*>(buffer), size};
  return green::writev(descriptor, &whole, 1);
}

ssize_t writev(int descriptor, const iovec* buffers, int count) {
  const Kind kind = kind_of(descriptor);
  if (kind == Kind::file) return ::writev(descriptor, buffers, count);
  if (kind == Kind::socket) {
    const msghdr message = message_of(buffers, count);
    return green::sendmsg(descriptor, &message, 0);
  }
  // POLLOUT promises room for PIPE_BUF bytes and no more.
  const std::span all(buffers, count);
  return transmit(descriptor, total_size(all), 0, [&](int stream, size_t done) {
    const auto part = slice(all, done, PIPE_BUF);
    return is_ready(stream, POLLOUT) ? ::writev(stream, part.data(), part.size()) : -1;
  });
}

ssize_t send(int descriptor, const void* buffer, size_t size, int flags) {
  return green::sendto(descriptor, buffer, size, flags, nullptr, 0);
}

ssize_t sendto(int descriptor, const void* buffer, size_t size, int flags, const sockaddr* target,
               socklen_t target_size) {
  return transmit(descriptor, size, flags, [&](int socket, size_t done) {
    const std::byte* rest = static_cast<const std::byte*>(buffer) + done;
    return ::sendto(socket, rest, size - done, flags | MSG_DONTWAIT, target, target_size);
  });
}

ssize_t sendmsg(int descriptor, const msghdr* message, int flags) {
  const std::span all(message->msg_iov, message->msg_iovlen);
  return transmit(descriptor, total_size(all), flags, [&](int socket, size_t done) {
    if (done == 0) return ::sendmsg(socket, message, flags | MSG_DONTWAIT);
    const auto part = slice(all, done, SIZE_MAX);
    const msghdr rest = message_of(part.data(), part.size());
    return ::sendmsg(socket, &rest, flags | MSG_DONTWAIT);
  });
}

ssize_t sendfile(int target, int source, off_t* offset, size_t size) {
  const Kind kind = kind_of(target);
  if (kind == Kind::file) return ::sendfile(target, source, offset, size);
  return transmit(target, size, 0, [&](int current, size_t done) {
    const auto send_at_most = [&](size_t limit) {
      return ::sendfile(current, source, offset, std::min(size - done, limit));
    };
    if (kind == Kind::socket) return without_blocking(current, [&] { return send_at_most(SIZE_MAX); });
    return is_ready(current, POLLOUT) ? send_at_most(PIPE_BUF) : -1;
  });
}

int accept(int descriptor, sockaddr* peer, socklen_t* peer_size) {
  return receive(descriptor, 0,
                 [&](int socket) { return is_ready(socket, POLLIN) ? ::accept(socket, peer, peer_size) : -1; });
}

int connect(int descriptor, const sockaddr* peer, socklen_t peer_size) {
  if (!is_blocking(descriptor)) return ::connect(descriptor, peer, peer_size);

  // A Unix socket whose listener has a full queue fails with EAGAIN, and nothing announces that there is room.
  while (without_blocking(descriptor, [&] { return ::connect(descriptor, peer, peer_size); }) != 0) {
    if (errno == EINPROGRESS) return finish_connecting(descriptor);
    if (errno != EAGAIN || peer->sa_family != AF_UNIX || !pause_before_retry()) return -1;
  }
  return 0;
}

int close(int descriptor) {
  forget(descriptor);
  return ::close(descriptor);
}

int dup2(int source, int target) {
  forget(target);
  return ::dup2(source, target);
}

}  // namespace peep::vm::green
