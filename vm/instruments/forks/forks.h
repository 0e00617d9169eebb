// Forking the VM, so that many runs start from one state. Only the OS thread that runs Java code is in a fork.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace peep::vm {

// Gives the other threads their turns until they block. Otherwise each fork would give them those afresh.
void let_services_settle();

// From here on no process of this VM answers for the program, so the page and the sockets go.
void withdraw_before_forking();

// Returns 0 in the child, which dies with its parent.
pid_t fork_dependent();

struct OpenFile {
  int descriptor;
  off_t offset;
  std::string path;
};
std::vector<OpenFile> list_open_files();
void take_own_offset(const OpenFile& file);

// For a child that is to run Java code, with the files that were open at the fork.
void go_on_as_fork(const std::vector<OpenFile>& files);

}  // namespace peep::vm
