// Ending by a signal such as SIGINT or SIGPIPE, but only once children and files have been cleared away.
#pragma once

#include <functional>

namespace peep::tools {

// While `work` runs, those signals only make check_for_interruption throw. The process then ends by the signal.
void run_until_interrupted(const std::function<void()>& work);

void check_for_interruption();

}  // namespace peep::tools
