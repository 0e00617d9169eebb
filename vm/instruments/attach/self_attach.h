// A program that attaches to its own VM: in the same process, or through a tool that it starts, as Byte Buddy does.
//
// Either way the socket is opened beforehand, so that no signal is sent and nobody sleeps. A seeded run must not
// depend on how fast that tool is, so the whole VM stands still for as long as the tool can get on without it.
#pragma once

#include <sys/types.h>

namespace peep::vm::attach {

void expect_self_attach();

// Whether it is this process or descends from a child that the program started. What those ask for is the program's own
// doing.
bool is_programs_own(pid_t process);

// The process has asked for something that takes Java code, so the VM must go on.
void note_waiting_for_listener(pid_t process);
// For when it has had its reply. Returns at once unless it is such a tool, in a seeded run.
void hold_for_own_tool(pid_t process);

}  // namespace peep::vm::attach
