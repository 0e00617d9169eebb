// A stack as the program's author sees it: their own line, and what that has called in the JDK.
#pragma once

#include <string>
#include <vector>

#include "vm/runtime/threads/continuation.h"

namespace peep::vm::explore {

struct Perspective {
  // The calls are the innermost first, hidden ones too.
  explicit Perspective(const std::vector<Position>& calls);
  explicit Perspective(const Actor& actor);

  enum class Depth : uint8_t {
    none,      // no code of the subject's is running, so there is nothing to tell
    own,       // in the subject's code
    variable,  // in what stands for a variable, such as an atomic or a VarHandle
    open,      // in a class that leaves it to its caller to keep other threads away
    closed,    // in any other
    linkage,   // in the JDK's set-up or its tables
  };
  Depth depth = Depth::none;
  const Method* callee = nullptr;    // the outermost that the subject has called
  bool is_update = false;            // within one of Unsafe's that read so as to write
  std::string place, program_place;  // the second only if the first is in the JDK

  // "ReentrantLock.lock", or nothing.
  std::string call() const;
};

// A thread's calls, without those that a stack trace leaves out.
std::vector<Position> visible_calls(const Actor& actor);

}  // namespace peep::vm::explore
