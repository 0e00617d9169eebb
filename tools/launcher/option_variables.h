// The environment variables that hold options for `java` and `javac`. Failures are thrown as std::runtime_error.
#pragma once

#include <vector>

#include "tools/launcher/java_command_line.h"
#include "tools/plumbing/process.h"

namespace peep::tools {

// The words of JDK_JAVAC_OPTIONS, with each @argfile read.
Command javac_variable_words();

// All that `java` would act on, weakest first: JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, `typed` and _JAVA_OPTIONS.
std::vector<JavaOption> with_variable_options(const std::vector<JavaOption>& typed);

// NAME=VALUE for those of the VM's own variables that ask for a debugger, which is meant for the program.
Command variables_without_debugger();

// Leaves JDK_JAVA_OPTIONS as it is unless it has that option.
void remove_from_launcher_variable(std::string_view option_name);

}  // namespace peep::tools
