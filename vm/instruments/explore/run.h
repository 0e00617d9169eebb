// The state of the one run that this process makes.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <unordered_map>
#include <vector>

#include "stats/plumbing/split_mix.h"
#include "stats/schedules/exploration.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm::explore {

using stats::scramble;

// A switch point of the program's, or one of the JDK's together with the program's call that led to it.
struct Site {
  static constexpr float kUnsurveyed = -1;

  uint32_t key = 0;
  uint32_t context = 0;
  uint32_t index = 0;  // in order of first visit, from 1
  uint32_t visits = 0;
  uintptr_t last_address = 0;
  float share = kUnsurveyed;  // see stats::SiteShare
  uint32_t surveyed_visits = 0;
  bool is_contested = false;  // in this survey
  bool has_deviation = false;
};

// What exploration keeps about a thread.
struct Runner {
  struct Initializer {
    uint32_t class_id;
    size_t linkage_depth;
  };

  // Whose code started it.
  enum class Starter : uint8_t { jdk, scaffolding, subject };

  Thread* thread = nullptr;
  Starter starter = Starter::jdk;
  uint32_t ordinal = 0;  // among the threads that the run has started, from 1
  bool has_run_subject = false;
  bool is_service = false;
  bool is_scheduler = false;  // of virtual threads
  bool has_started_threads = false;
  stats::Moment moment;
  uint32_t context = 0;                                 // the key of the program's last call
  std::vector<uint32_t> visits;                         // by site index
  std::unordered_map<uint32_t, uint32_t> other_visits;  // by key, to the choices that are no steps
  uintptr_t address = 0;                                // that it is about to touch
  std::vector<Initializer> initializers;                // the program's, which it has begun
  int64_t priority = 0;                                 // 0 until drawn
  std::vector<uintptr_t> locks;                         // that it holds, in a survey
  std::string last_name;                                // once it has ended

  uint32_t id() const { return moment.thread; }
  stats::Moment visit_aside(uint32_t key) { return {id(), key, ++other_visits[key], 0}; }
  // The choices are among platform threads, but the reader knows a carrier by the virtual thread that it has mounted.
  uint32_t actor_id() const { return thread->actor->is_virtual ? thread->actor->serial : id(); }
  bool is_scheduling() const { return is_scheduler && !thread->actor->is_virtual; }
};

struct Run {
  enum class Phase : uint8_t {
    booting,
    prologue,  // up to the first Thread.start, in the plain order
    scheduled,
    failing,  // the handler of an uncaught exception is running
    over,
  };

  Phase phase = Phase::booting;
  stats::Order order{.task = stats::Task::follow};
  std::vector<stats::Deviation> given;  // ordered by moment
  int socket = -1;                      // to `peep explore`; none in a replay
  bool is_forked = false;
  bool is_test = false;              // see tests.cpp
  bool is_held = false;              // a Thread.start does not end the prologue yet
  bool has_own_threads = false;      // more than JUnit's and the JDK's, so that its choices matter
  bool has_cleanups = false;         // the program has a finalizer or a cleaner
  uint64_t step_number = 0;          // unlike Outcome::steps, it counts nothing else
  std::vector<uint64_t> highlights;  // ascending

  stats::Outcome outcome;
  std::string cause;
  std::vector<stats::Deviation> made;

  std::pmr::monotonic_buffer_resource site_memory;  // so that a fork has few pages to copy
  std::pmr::unordered_map<uint32_t, Site> sites{&site_memory};
  std::unordered_map<const Thread*, Runner> runners;
  Runner* running = nullptr;         // null between a thread's end and the next one's turn
  uint32_t last_program_thread = 0;  // to have run

  // A turn of one of the JDK's service threads, such as the cleaner's every minute, or of an idle carrier, is no switch
  // to the reader.
  bool counts_switch_to(const Runner& next) const {
    return !next.is_service && !next.is_scheduling() && next.actor_id() != last_program_thread;
  }
  void count_switch_to(const Runner& next) {
    if (!counts_switch_to(next)) return;
    ++outcome.switches;
    last_program_thread = next.actor_id();
  }
  bool has_passed() const { return outcome.ending == stats::Ending::passed; }
  bool is_told() const { return order.task == stats::Task::tell; }
  void mix_in(uint64_t choice) { outcome.fingerprint = scramble(outcome.fingerprint + choice + 1); }
};

// Null unless the VM is exploring.
extern Run* run __attribute__((visibility("hidden")));

Runner& runner_of(Thread& thread);
// For a thread that the running one is about to start.
void note_starter(Object* java_thread);
// It has come to a point of the subject's for the first time.
void note_subject_code(Runner& runner);
// Forks, if this is a search.
void end_prologue();

void steer_scheduler();
// For a step that is slow to take, so that an endless loop of them still reaches the limit soon.
void hasten_if_spinning();
// Applies run->order and run->given from here on.
void begin_schedule();

}  // namespace peep::vm::explore
