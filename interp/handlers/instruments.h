// The instructions that do no work of the program's, and only tell an instrument about it.
#pragma once

#include <span>

#include "interp/handlers/select.h"

namespace peep::vm {

// Finds a starting frame's counts, and is always followed by a counting instruction. `x` is the plan, `c` its id and
// `a` its kind. It remembers its last caller.
struct EntryInstruction : WideInstruction {
  const Instruction* return_address;
  uint64_t caller_place;
  uint64_t* counts;
};

// X(name, handler). Only instruments.cpp looks at the handlers.
#define PEEP_INSTRUMENTS(X)                               \
  X(enter_stretch, handle<CountEntry, CountStretch>)      \
  X(enter_lumped, handle<CountEntry, CountLumped>)        \
  X(count_stretch, handle<CountStretch>)                  \
  X(count_lumped, handle<CountLumped>)                    \
  X(monitor_enter, stop_for<enter_monitor>)               \
  X(monitor_exit, detour<exit_monitor>)                   \
  X(lock_probe, detour<run_lock_probe>)                   \
  X(begin_linking, detour<run_then_go_on<begin_linking>>) \
  X(end_linking, detour<run_then_go_on<end_linking>>)

enum class Instrument : uint8_t { PEEP_INSTRUMENTS(PEEP_HANDLER_NAME) };

namespace select {
Handler instrument(Instrument instrument);
// As `fused`, for a run that starts with a counting instruction; otherwise null.
Handler fuse_after_count(std::span<const Handler> run);
}  // namespace select

}  // namespace peep::vm
