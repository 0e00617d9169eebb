// HotSpot's attach protocol, by which jcmd, jstack, jmap and jinfo ask a VM, and a program loads an agent into one.
//
// As on HotSpot there is no socket until somebody wants it: a tool makes a file .attach_pidPID, and sends SIGQUIT.
#pragma once

namespace peep::vm {
struct Thread;
}

namespace peep::vm::attach {

void start();

// For SIGQUIT. Returns whether a tool sent it in order to attach, and then opens the socket.
bool take_quit_signal();

// Removes the socket, before the process ends or forks. A fork opens its own when that is wanted.
void close_socket();

// Whether it is the thread that runs Java code for tools.
bool is_listener(const Thread& thread);

}  // namespace peep::vm::attach
