#include "vm/launch/live_server.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {

// tools/monitor/main.cpp has the arguments. The server moves to the background by itself, and says why if it fails.
void start_live_server(int port) {
  const std::string program = file_beside_vm("peep-monitor");
  const std::string pid = std::to_string(getpid()), port_text = std::to_string(port);
  const char* const arguments[] = {program.c_str(), "beside", pid.c_str(), "127.0.0.1", port_text.c_str(), nullptr};
  pid_t server = 0;
  errno = posix_spawn(&server, program.c_str(), nullptr, nullptr, const_cast<char**>(arguments), environ);
  if (errno != 0) stats::throw_errno("cannot start " + program);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(server, &status, 0));
  if (status != 0) throw std::runtime_error("the monitor did not start, so the program was not run");
}

}  // namespace peep::vm
