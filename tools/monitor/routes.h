// What the server answers. docs/monitor.md lists the requests.
#pragma once

#include <string>
#include <vector>

#include "stats/counters/counters.h"
#include "tools/monitor/audience.h"
#include "tools/monitor/history.h"
#include "tools/monitor/open_views.h"
#include "tools/monitor/server.h"
#include "tools/monitor/vm_client.h"

namespace peep::monitor {

struct LiveVm {
  LiveVm(pid_t pid, bool ends_with_program)
      : pid(pid), ends_with_program(ends_with_program), history(pid), client(pid) {}

  const pid_t pid;
  const bool ends_with_program;  // Whether this server does.
  History history;
  VmClient client;
  OpenViews views;
  Audience audience;
};

struct Recording {
  std::string path;
  std::vector<stats::Sample> frames;
};

// The server keeps a reference to the second argument.
void add_routes(Server& server, LiveVm& vm);
void add_routes(Server& server, const Recording& recording);

}  // namespace peep::monitor
