// Happens-before (JLS 17.4.5): what each thread knows of the others.
//
// A thread's run is cut into epochs, at its releases. Nothing is followed until the program starts a thread, since all
// that comes before is ordered before all that follows.
#pragma once

#include <string>

#include "vm/instruments/races/shadow.h"

namespace peep::vm::races {

class ThreadClock {
 public:
  // One with no id makes no access of its own, and only passes knowledge on.
  explicit ThreadClock(ThreadId id);

  ThreadId id() const { return id_; }
  bool knows(ThreadId thread, Time time) const { return thread == id_ || known_.at(thread) >= time; }
  // The time for an access that is recorded.
  Time take_time() {
    has_news_ = true;
    if (!has_accessed_) note_first_access();
    return time_;
  }

  void acquire(const Past& past);
  // Ends the epoch, if it has anything to tell.
  const Past& release();
  // These take a cell that is no split. The second returns what it becomes.
  void acquire_from(Cell cell) {
    if (is_release(cell)) acquire(release_in(cell).past);
  }
  Cell release_into(Cell cell);

  // A fence orders what comes before it by way of the writes after it, and the reverse for reads.
  void fence(Mode mode);
  // A volatile write is in one order with the full fences. That rules out stale reads, so it is only for those who make
  // them: the one clock then hides races that the model has.
  void precede_full_fences();
  bool has_fenced() const { return before_fence_.has_value(); }
  void read_relaxed(Cell cell);
  Cell write_relaxed(Cell cell);

  // Between these, its plain reads are not looked at. An unlock or a volatile write ends it too.
  void begin_speculating();
  void end_speculating();
  bool is_speculating() const { return is_speculating_; }

  void forget_all();
  // From now on it acquires nothing.
  void deafen() { is_deaf_ = true; }
  void forget_cells() { released_cell_ = 0; }
  void become_running();
  // For the start of each of its slices.
  void give_way_again();

  Instruction* last_unsafe_probe = nullptr;

 private:
  void begin_epoch();
  void note_first_access();

  ThreadId id_;
  Time time_ = 0;
  VectorClock known_;
  bool has_news_ = true;       // since `released_`
  bool has_accessed_ = false;  // in this epoch
  bool owes_turn_ = false;
  uint64_t busy_epochs_ = 0;
  bool is_speculating_ = false, is_deaf_ = false;
  Past released_;
  Cell released_cell_ = 0;  // has that, and no history
  std::optional<Past> before_fence_;
  Past awaiting_fence_;
};

#pragma GCC visibility push(hidden)
// The running actor's. Null until the program starts a thread.
inline ThreadClock* running = nullptr;
// The stamp of a write in its epoch. Until then it is that of an empty cell, so that every access seems recorded.
inline uint64_t running_stamp = 1;
#pragma GCC visibility pop

void follow_threads();
// As it was when the thread first ran.
const std::string& name_of_thread(ThreadId thread);
// After a sweep.
void forget_threads_cells();

// Whether a use of the class can come to tell a thread anything.
bool may_order_its_users(Class& cls);
// Returns false if it is not initialised yet.
bool acquire_initialization(const Class& cls);

}  // namespace peep::vm::races
