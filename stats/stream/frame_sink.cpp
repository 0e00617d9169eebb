#include "stats/stream/frame_sink.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "stats/plumbing/socket_address.h"

namespace peep::stats {
namespace {

constexpr int kConnectTimeoutSeconds = 5;
constexpr int kRestOfFramePatienceMs = 200;

// A receiver is often started in the background just before the program, so it gets a second to appear.
constexpr int kOpenAttempts = 50;
constexpr std::chrono::milliseconds kOpenRetryDelay{20};

std::string describe_error(int error) { return std::generic_category().message(error); }

Descriptor open_file(const std::string& path) {
  for (int attempt = 0; attempt < kOpenAttempts; ++attempt) {
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666));
    if (file) return file;
    if (errno != ENXIO) throw std::runtime_error(describe_error(errno));
    std::this_thread::sleep_for(kOpenRetryDelay);
  }
  throw std::runtime_error("it is a FIFO that nobody is reading, or a socket (write unix:PATH for one)");
}

Descriptor open_socket(const std::string& text) {
  const std::vector<SocketAddress> addresses = resolve_address(text);
  for (int attempt = 1;; ++attempt) {
    int error = 0;
    bool may_appear = false;
    for (const SocketAddress& address : addresses) {
      Descriptor connection = connect_to(address, kConnectTimeoutSeconds);
      if (connection && fcntl(connection.get(), F_SETFL, O_NONBLOCK) == 0) return connection;
      if (!may_appear) error = errno;
      may_appear = error == ECONNREFUSED || error == ENOENT;
    }
    if (!may_appear || attempt == kOpenAttempts) throw std::runtime_error(describe_error(error));
    std::this_thread::sleep_for(kOpenRetryDelay);
  }
}

}  // namespace

FrameSink::FrameSink(const std::string& destination) : destination_(destination) {
  try {
    descriptor_ = names_socket(destination) ? open_socket(destination) : open_file(destination);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot stream to " + destination + ": " + error.what());
  }
}

void FrameSink::send(const Frame& frame, int patience_ms) {
  // A pipe or socket that polls as writable has room for far more than a frame, so asking first keeps frames whole.
  if (descriptor_ && has_room(patience_ms) && write_frame(frame)) {
    ++sent_;
  } else {
    ++dropped_;
  }
}

std::string FrameSink::describe_losses() const {
  if (dropped_ == 0) return "";
  return "dropped " + std::to_string(dropped_) + " of " + std::to_string(sent_ + dropped_) + " frames for " +
         destination_ + ": " + loss_reason_;
}

// Also true when the destination has failed, so that the write finds out how.
bool FrameSink::has_room(int patience_ms) const {
  pollfd request{.fd = descriptor_.get(), .events = POLLOUT, .revents = 0};
  return poll(&request, 1, patience_ms) > 0;
}

bool FrameSink::write_frame(const Frame& frame) {
  size_t written = 0;
  while (written < frame.size()) {
    const ssize_t count = write(descriptor_.get(), frame.data() + written, frame.size() - written);
    const int error = errno;
    if (count >= 0) {
      written += count;
    } else if (error == EAGAIN && written == 0) {
      return false;
    } else if (error != EAGAIN || !has_room(kRestOfFramePatienceMs)) {
      abandon(error, written);
      return false;
    }
  }
  return true;
}

// Nothing may follow part of a frame. On a full disk the part can be taken back.
void FrameSink::abandon(int error, size_t partial_bytes) {
  if (error == EPIPE || error == ECONNRESET) {
    loss_reason_ = "the receiver went away";
  } else if (error != EAGAIN) {
    loss_reason_ = describe_error(error);
  }
  if (partial_bytes != 0 && ftruncate(descriptor_.get(), static_cast<off_t>(sent_ * kFrameSize)) != 0) {
    loss_reason_ += ", and its last frame is cut off";
  }
  descriptor_ = Descriptor();
}

}  // namespace peep::stats
