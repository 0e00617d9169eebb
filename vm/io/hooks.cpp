#include "vm/io/hooks.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "vm/boot/options.h"
#include "vm/io/foreign_waits.h"
#include "vm/io/imports.h"
#include "vm/io/transfers.h"
#include "vm/io/waits.h"

namespace peep::vm {
namespace {

constexpr std::array kBlockingLibraries = {"libjava.so", "libnet.so", "libnio.so", "libsctp.so"};

bool is_part_of_jdk(const std::filesystem::path& library) {
  std::error_code ignored;
  return equivalent(library, std::filesystem::path(options().java_home) / "lib" / library.filename(), ignored);
}

template <class Function>
Replacement hook(std::string_view symbol, Function* function) {
  return {symbol, reinterpret_cast<void*>(function)};
}

}  // namespace

void hook_blocking_calls(void* library) {
  const link_map* map = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return;
  const std::filesystem::path path = map->l_name;
  if (!is_part_of_jdk(path)) return replace_imports(*map, foreign_wait_hooks());
  if (std::ranges::find(kBlockingLibraries, path.filename()) == kBlockingLibraries.end()) return;
  const std::array replacements = {
      hook("read", green::read),
      hook("readv", green::readv),
      hook("recv", green::recv),
      hook("recvfrom", green::recvfrom),
      hook("recvmsg", green::recvmsg),
      hook("write", green::write),
      hook("writev", green::writev),
      hook("send", green::send),
      hook("sendto", green::sendto),
      hook("sendmsg", green::sendmsg),
      hook("sendfile64", green::sendfile),
      hook("accept", green::accept),
      hook("connect", green::connect),
      hook("close", green::close),
      hook("dup2", green::dup2),
      hook("poll", green::poll),
      hook("epoll_wait", green::epoll_wait),
      hook("waitpid", green::waitpid),
      hook("waitid", green::waitid),
      hook("fcntl", green::fcntl),
      hook("fcntl64", green::fcntl),
      hook("pthread_self", green::pthread_self),
      hook("pthread_kill", green::pthread_kill),
  };
  replace_imports(*map, replacements);
}

}  // namespace peep::vm
