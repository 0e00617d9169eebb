#include "vm/host/io/transfers.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <optional>

#include "vm/host/io/blocking_call.h"
#include "vm/host/io/holding.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::green {
namespace {

// A file never makes anyone wait, and neither does /dev/null or its like, whatever poll says of it. In a seeded run the
// kernel's random devices are not read at all.
enum class Kind : uint8_t { file, entropy, socket, pipe, device, other };

// Asked at each call: a descriptor can be replaced by code that no hook sees.
Kind kind_of(int descriptor) {
  constexpr unsigned kMemoryDevices = 1, kRandom = 8, kUnlimitedRandom = 9, kKernelLog = 11;
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return Kind::file;  // the call itself will fail
  if (S_ISREG(status.st_mode) || S_ISBLK(status.st_mode) || S_ISDIR(status.st_mode)) return Kind::file;
  if (S_ISSOCK(status.st_mode)) return Kind::socket;
  if (!S_ISCHR(status.st_mode)) return S_ISFIFO(status.st_mode) ? Kind::pipe : Kind::other;
  const unsigned device = minor(status.st_rdev);
  if (major(status.st_rdev) != kMemoryDevices || device == kKernelLog) return Kind::device;
  return is_seeded() && (device == kRandom || device == kUnlimitedRandom) ? Kind::entropy : Kind::file;
}

bool never_waits_to_write(Kind kind) { return kind == Kind::file || kind == Kind::entropy; }

bool is_ready(int descriptor, short events) {
  pollfd entry{descriptor, events, 0};
  return descriptor < 0 || ::poll(&entry, 1, 0) > 0;
}

int would_block() {
  errno = EAGAIN;
  return -1;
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

// When a socket's SO_RCVTIMEO or SO_SNDTIMEO runs out.
int64_t deadline_of(const pollfd& wanted) {
  timeval limit{};
  socklen_t size = sizeof limit;
  getsockopt(wanted.fd, SOL_SOCKET, wanted.events == POLLIN ? SO_RCVTIMEO : SO_SNDTIMEO, &limit, &size);
  const int64_t nanos = std::min<int64_t>(limit.tv_sec, INT32_MAX) * kNanosPerSecond + limit.tv_usec * 1000;
  return nanos == 0 ? kForever : deadline_after(nanos);
}

// Repeats `once(descriptor)`, which must not block, for as long as the real call would have waited. Readiness only says
// when to try again: whether a call would block is always the call's own answer.
template <class Once>
ssize_t when_ready(BlockingCall& call, int flags, Once once) {
  for (std::optional<int64_t> deadline;;) {
    const ssize_t result = once(call.descriptor());
    if (result >= 0 || errno != EAGAIN || (flags & MSG_DONTWAIT) != 0 || !is_blocking(call.descriptor())) return result;
    if (!deadline) deadline = deadline_of(call.descriptors().front());
    if (*deadline != kForever && monotonic_nanos() >= *deadline) return would_block();
    if (!call.wait(*deadline)) return -1;
  }
}

template <class Once>
ssize_t receive(int descriptor, int flags, Once once) {
  events::outside_influence(events::kInput);
  BlockingCall call(descriptor, POLLIN);
  return when_ready(call, flags, once);
}

// `once(descriptor, flags)` is a call of the recv family.
template <class Once>
ssize_t receive_from_socket(int descriptor, int flags, Once once) {
  if ((flags & MSG_WAITALL) != 0) return on_stand_in([&] { return once(descriptor, flags); });
  // These two never wait.
  const int mode = (flags & (MSG_OOB | MSG_ERRQUEUE)) != 0 ? MSG_DONTWAIT : flags;
  return receive(descriptor, mode, [&](int socket) -> ssize_t {
    const ssize_t result = once(socket, flags | MSG_DONTWAIT);
    if (result >= 0 || errno != EAGAIN) return result;
    // A datagram socket that has been shut down gives its end only to a call that may wait.
    pollfd entry{socket, POLLRDHUP, 0};
    return ::poll(&entry, 1, 0) > 0 && (entry.revents & POLLRDHUP) != 0 ? once(socket, flags) : would_block();
  });
}

// A slow reader of a seeded run's output holds up the whole VM, so that it cannot move the schedule.
bool holds_vm(int descriptor) {
  return is_seeded() && (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO) && !watchdog::is_exit_expected();
}

// A blocking write goes on until all is written. `once(descriptor, done)` writes some of the rest.
template <class Once>
ssize_t transmit(int descriptor, size_t size, int flags, Once once) {
  BlockingCall call(descriptor, POLLOUT);
  ssize_t done = 0;
  for (;;) {
    const ssize_t written = when_ready(call, flags, [&](int current) -> ssize_t {
      ssize_t result = 0;
      while ((result = once(current, done)) < 0 && errno == EAGAIN && holds_vm(current)) hold_for_room(current);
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

// Terminals, FIFOs and, before Linux 6.4, pipes cannot be asked not to block, short of a change of mode that other
// processes would share. Where poll cannot say what the call would do, the real call is made on the thread's stand-in.
ssize_t read_stream(int stream, Kind kind, std::span<const iovec> buffers) {
  const ssize_t result = ::preadv2(stream, buffers.data(), buffers.size(), -1, RWF_NOWAIT);
  if (result >= 0 || errno != EOPNOTSUPP) return result;
  const auto read = [&] { return ::readv(stream, buffers.data(), buffers.size()); };
  // An emulator that lacks preadv2 refuses it before it looks at the descriptor.
  const bool is_wrong_end = (::fcntl(stream, F_GETFL) & O_ACCMODE) == O_WRONLY;
  if (is_wrong_end || is_ready(stream, POLLIN) || !is_blocking(stream)) return read();
  return kind == Kind::pipe ? would_block() : on_stand_in(read);
}

ssize_t write_stream(int stream, Kind kind, std::span<const iovec> buffers, size_t done) {
  const auto rest = slice(buffers, done, SIZE_MAX);
  const ssize_t result = ::pwritev2(stream, rest.data(), rest.size(), -1, RWF_NOWAIT);
  if (result >= 0 || errno != EOPNOTSUPP) return result;
  const auto write = [&](const auto& part) { return ::writev(stream, part.data(), part.size()); };
  if (!is_blocking(stream)) return write(rest);
  // POLLOUT promises a pipe PIPE_BUF bytes, and a terminal only some. That will do if another process is reading it.
  const bool is_promise_enough = kind != Kind::device || stream <= STDERR_FILENO;
  if (is_promise_enough && is_ready(stream, POLLOUT)) return write(slice(buffers, done, PIPE_BUF));
  return holds_vm(stream) ? would_block() : on_stand_in([&] { return write(rest); });
}

int finish_connecting(int descriptor) {
  BlockingCall call(descriptor, POLLOUT);
  if (when_ready(call, 0, [](int socket) { return is_ready(socket, POLLOUT) ? 0 : would_block(); }) != 0) {
    if (errno == EAGAIN) errno = EINPROGRESS;
    return -1;
  }
  int error = 0;
  socklen_t error_size = sizeof error;
  if (getsockopt(call.descriptor(), SOL_SOCKET, SO_ERROR, &error, &error_size) != 0) return -1;
  errno = error;
  return error == 0 ? 0 : -1;
}

}  // namespace

ssize_t read(int descriptor, void* buffer, size_t size) {
  const iovec whole{buffer, size};
  return size == 0 ? ::read(descriptor, buffer, size) : green::readv(descriptor, &whole, 1);
}

ssize_t readv(int descriptor, const iovec* buffers, int count) {
  if (descriptor == STDIN_FILENO) events::outside_influence(events::kInput);
  const Kind kind = kind_of(descriptor);
  const std::span all(buffers, std::max(count, 0));
  if (kind == Kind::file || total_size(all) == 0) return ::readv(descriptor, buffers, count);
  if (kind == Kind::entropy) {
    for (const iovec& buffer : all) draw_entropy({static_cast<std::byte*>(buffer.iov_base), buffer.iov_len});
    return static_cast<ssize_t>(total_size(all));
  }
  if (kind == Kind::socket) {
    msghdr message = message_of(buffers, count);
    return green::recvmsg(descriptor, &message, 0);
  }
  return receive(descriptor, 0, [&](int stream) { return read_stream(stream, kind, all); });
}

ssize_t recv(int descriptor, void* buffer, size_t size, int flags) {
  return green::recvfrom(descriptor, buffer, size, flags, nullptr, nullptr);
}

ssize_t recvfrom(int descriptor, void* buffer, size_t size, int flags, sockaddr* sender, socklen_t* sender_size) {
  return receive_from_socket(descriptor, flags, [&](int socket, int mode) {
    return ::recvfrom(socket, buffer, size, mode, sender, sender_size);
  });
}

ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
  return receive_from_socket(descriptor, flags, [&](int socket, int mode) { return ::recvmsg(socket, message, mode); });
}

ssize_t write(int descriptor, const void* buffer, size_t size) {
  const iovec whole{const_cast<void*>(buffer), size};
  return size == 0 ? ::write(descriptor, buffer, size) : green::writev(descriptor, &whole, 1);
}

ssize_t writev(int descriptor, const iovec* buffers, int count) {
  const Kind kind = kind_of(descriptor);
  const std::span all(buffers, std::max(count, 0));
  if (never_waits_to_write(kind) || total_size(all) == 0) return ::writev(descriptor, buffers, count);
  if (kind == Kind::socket) {
    const msghdr message = message_of(buffers, count);
    return green::sendmsg(descriptor, &message, 0);
  }
  return transmit(descriptor, total_size(all), 0,
                  [&](int stream, size_t done) { return write_stream(stream, kind, all, done); });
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
  if (never_waits_to_write(kind) || size == 0) return ::sendfile(target, source, offset, size);
  if (kind == Kind::socket) {
    return transmit(target, size, 0, [&](int socket, size_t done) {
      return without_blocking(socket, [&] { return ::sendfile(socket, source, offset, size - done); });
    });
  }
  if (kind != Kind::pipe) return on_stand_in([&] { return ::sendfile(target, source, offset, size); });
  // Into a pipe the call moves what fits, and waits only if nothing does.
  return transmit(target, 1, 0, [&](int pipe, size_t /*done*/) {
    return ::splice(source, offset, pipe, nullptr, size, SPLICE_F_NONBLOCK);
  });
}

int accept(int descriptor, sockaddr* peer, socklen_t* peer_size) {
  return green::accept4(descriptor, peer, peer_size, 0);
}

int accept4(int descriptor, sockaddr* peer, socklen_t* peer_size, int flags) {
  return receive(descriptor, 0, [&](int socket) {
    return without_blocking(socket, [&] { return ::accept4(socket, peer, peer_size, flags); });
  });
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

}  // namespace peep::vm::green
