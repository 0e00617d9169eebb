#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace peep::vm {

// How a signal handler or another OS thread reaches the VM: through a pipe, which is read between time slices.
class Mailbox {
 public:
  struct Note {
    uint64_t subject = 0;
    uint64_t detail = 0;
  };
  // It is bound by the rules of watch_descriptor.
  using Reader = void (*)(Note note);

  // Returns false if there are no descriptors for it. Notes wait in it until it has a reader.
  bool open();
  bool is_open() const { return ends_[0] >= 0; }
  void deliver_to(Reader reader);

  // Safe in a signal handler. Unless the mailbox is full, when the note is lost, it touches no thread-local memory.
  void post(Note note) const;
  // Posts an empty note, unless one is unread, and so cannot fill the mailbox.
  void ring() const;

  // For a forked child, after renew_poller. Its mailboxes are then its own.
  static void renew_all();

 private:
  bool open_pipe();

  static inline Mailbox* first_ = nullptr;
  Mailbox* next_ = nullptr;
  std::array<int, 2> ends_ = {-1, -1};
  Reader reader_ = nullptr;
  mutable std::atomic<bool> is_ringing_ = false;
};

}  // namespace peep::vm
