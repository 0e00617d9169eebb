// JDWP's commands about the program. Any copy of the VM can answer them. Those about the session are in session/.
#pragma once

#include <span>
#include <vector>

#include "vm/instruments/debugger/wire/packets.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm::debugger {

struct Command {
  // Who is asked, while the debugger shows the past.
  enum class Scope : uint8_t {
    moment,
    frames,   // the same, for a thread that must be suspended, and whose id comes first
    change,   // the same, and then the scratch copy too
    lasting,  // the same, but the present answers for what is not there yet
    present,  // the debugger keeps one list of classes
    scratch,
  };

  CommandSet set;
  uint8_t number;
  Scope scope;
  void (*answer)(Reader& in, Writer& out);
};

// Null if it is not implemented.
const Command* find_command(CommandSet set, uint8_t number);
Reply answer_command(const Packet& packet);

// Each file's.
std::span<const Command> machine_commands();
std::span<const Command> type_commands();
std::span<const Command> object_commands();
std::span<const Command> thread_commands();
std::span<const Command> changing_commands();
std::span<const Command> evaluating_commands();

// Their Java objects, in the order of starting.
std::vector<Object*> platform_threads();
// Whether AllThreads lists them.
inline bool lists_virtual_threads = false;

}  // namespace peep::vm::debugger
