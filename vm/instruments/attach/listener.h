// The thread "Attach Listener", which does what takes Java code. It is started by the first such request.
#pragma once

#include <functional>
#include <string>

namespace peep::vm::attach {

// Jobs run in order, and must not raise. This allocates nothing on the Java heap.
void give_to_listener(std::function<void()> job);
// Jobs wait for this.
void note_library_started();

// For a job's Java code. A Java exception becomes a std::runtime_error that describes it.
std::string run_as_listener(const std::function<std::string()>& work);

}  // namespace peep::vm::attach
