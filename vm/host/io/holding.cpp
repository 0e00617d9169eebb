#include "vm/host/io/holding.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "vm/host/waiting/watchdog.h"

namespace peep::vm {

bool hold_until_ready(std::span<pollfd> descriptors) {
  constexpr int kPatienceMillis = 500;  // well short of the watchdog's
  while (::poll(descriptors.data(), descriptors.size(), kPatienceMillis) <= 0) {
    if (watchdog::is_exit_expected()) return false;
  }
  return true;
}

bool hold_for_room(int descriptor) {
  pollfd room{descriptor, POLLOUT, 0};
  return hold_until_ready({&room, 1});
}

bool write_holding_vm(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t written = ::write(descriptor, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EAGAIN) {
      return false;
    } else if (!hold_for_room(descriptor)) {
      errno = EINTR;
      return false;
    }
  }
  return true;
}

}  // namespace peep::vm
