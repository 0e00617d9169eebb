#include "stats/discovery/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <cstring>

namespace peep::stats {

Descriptor open_process_status(pid_t pid) {
  return Descriptor(open(("/proc/" + std::to_string(pid) + "/stat").c_str(), O_RDONLY | O_CLOEXEC));
}

ProcessStatus read_process_status(const Descriptor& status) {
  char text[1024] = {};
  if (pread(status.get(), text, sizeof text - 1, 0) <= 0) return {};
  // Fields 3 to 23 of proc(5) follow the name, which may hold anything.
  constexpr const char* kFields =
      ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64 " %" SCNd64 " %*s %*s %*s %*s %*s %*s %*s %" SCNd64;
  const char* fields = std::strrchr(text, ')');
  ProcessStatus result;
  int64_t user = 0, system = 0, memory = 0;
  if (fields != nullptr && std::sscanf(fields, kFields, &result.state, &result.parent, &user, &system, &memory) == 5 &&
      memory != 0) {
    const int64_t nanos_per_tick = 1'000'000'000 / sysconf(_SC_CLK_TCK);
    result.cpu_time = {user * nanos_per_tick, system * nanos_per_tick};
  }
  return result;
}

ProcessStatus process_status(pid_t pid) { return read_process_status(open_process_status(pid)); }

bool process_exists(pid_t pid) { return (kill(pid, 0) == 0 || errno == EPERM) && process_status(pid).state != 'Z'; }

}  // namespace peep::stats
