#include "vm/instruments/subject/failures.h"

#include "vm/runtime/classes/class.h"
#include "vm/runtime/exceptions/backtrace.h"

namespace peep::vm {

std::string fingerprint_of(Object* exception) {
  std::string trace;
  for (const Position& position : recorded_trace(exception)) {
    trace.append(position.method->name).append(std::to_string(position.bci));
  }
  return trace.empty() ? "" : std::to_string(std::hash<std::string>()(exception->cls().name + trace));
}

}  // namespace peep::vm
