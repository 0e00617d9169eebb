#pragma once

#include <sys/types.h>

#include <string>

#include "stats/control/request.h"

namespace peep::tools {

// As stats::ask_vm. If standard error is a terminal, one line there shows how far a long answer has got, and is erased.
std::string ask_showing_progress(pid_t pid, const stats::Request& request);

}  // namespace peep::tools
