#include "vm/host/io/descriptors.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "vm/host/io/blocking_call.h"
#include "vm/host/waiting/stand_in.h"

namespace peep::vm::green {
namespace {

bool lingers(int descriptor) {
  const int saved_errno = errno;
  linger option{};
  socklen_t size = sizeof option;
  getsockopt(descriptor, SOL_SOCKET, SO_LINGER, &option, &size);
  errno = saved_errno;
  return option.l_onoff != 0 && option.l_linger != 0;
}

template <class Call>
int giving_up(int descriptor, Call call) {
  BlockingCall::release(descriptor);
  return lingers(descriptor) ? on_stand_in(call) : call();
}

}  // namespace

int open(const char* path, int flags, mode_t mode) {
  if (const int substitute = open_substitute != nullptr ? open_substitute(path) : -1; substitute >= 0)
    return substitute;
  const auto call = [&] { return ::open(path, flags, mode); };
  struct stat status {};
  const bool may_wait = (flags & O_NONBLOCK) == 0 && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
  return may_wait ? on_stand_in(call) : call();
}

int close(int descriptor) {
  return giving_up(descriptor, [&] { return ::close(descriptor); });
}

int dup2(int source, int target) {
  return giving_up(target, [&] { return ::dup2(source, target); });
}

}  // namespace peep::vm::green
