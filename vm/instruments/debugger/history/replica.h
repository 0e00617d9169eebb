// A **replica** is a forked copy of the VM that stands still and obeys orders. It is cut off from the outside: its
// descriptors lead nowhere, but for those of files, which it can only read. All are children of the VM itself.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/messages.h"

namespace peep::vm::debugger {

// Each but the first has one answer.
enum class Order : uint32_t {
  answer,
  fork,
  replay,          // see replay.h
  become_scratch,  // see commands/scratch.h
  command,         // of JDWP's
  request,         // from the control socket
  matches,
  stop_in_place,
  failure,
  step_origin,
  threads,
  statistics,
  copy_object,
  note_copies,
  scratch_classes,
};

class Replica {
 public:
  // Forks the VM itself. It returns null in the child, which then is_replica, and if it cannot.
  static std::shared_ptr<Replica> of_this_process();
  Replica(stats::Descriptor channel, pid_t pid) : channel_(std::move(channel)), pid_(pid) {}
  Replica(const Replica&) = delete;
  ~Replica();

  // Null if it cannot.
  std::shared_ptr<Replica> fork() const;

  void tell(Order order, std::string_view bytes = {}) const;
  // Readable when `await_answer` will not block.
  int descriptor() const { return channel_.get(); }
  // Nothing if the replica has ended.
  std::optional<std::string> await_answer() const;
  std::optional<std::string> ask(Order order, std::string_view bytes = {}) const;

 private:
  stats::Descriptor channel_;
  pid_t pid_;
};

// For the VM's end. The replicas must have been destroyed.
void await_ended_replicas();

// The rest is for a replica's own process.
bool is_replica();
// Forks as often as it is told to, and returns any other order in the process that is to carry it out.
stats::MessageOn<Order> await_order();
void send_answer(std::string_view bytes);
// The program is about to get that number.
void vacate_descriptor(int number);

}  // namespace peep::vm::debugger
