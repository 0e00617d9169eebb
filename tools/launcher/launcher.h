#pragma once

#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"
#include "tools/plumbing/process.h"

namespace peep::tools {

// The command that runs the program on Peep, with these -Xpeep: options. A source file is compiled first, and this
// process's environment is made ready for the command. Throws std::runtime_error.
Command prepare_launch(const Jdk& jdk, const Command& vm_options, JavaCommandLine java);

}  // namespace peep::tools
