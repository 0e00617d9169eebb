#include "vm/host/waiting/stand_in.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>
#include <unordered_map>
#include <vector>

#include "vm/host/processor/processor.h"
#include "vm/host/waiting/worker.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/spare_descriptors.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

class StandIn {
 public:
  explicit StandIn(std::unique_ptr<Worker> first) { workers_.push_back(std::move(first)); }

  pthread_t identity() const { return workers_.front()->id(); }
  pid_t kernel_id() const { return workers_.front()->kernel_id(); }

  // A fork leaves the identity's memory, but not its OS thread. Null if no other can be started.
  Worker* worker() {
    if (!workers_.back()->survives()) {
      std::unique_ptr<Worker> successor = Worker::start();
      if (!successor) return nullptr;
      workers_.push_back(std::move(successor));
    }
    return workers_.back().get();
  }

  Worker& latest_worker() const { return *workers_.back(); }

  bool has_lent_identity = false;

 private:
  std::vector<std::unique_ptr<Worker>> workers_;
};

namespace {

std::atomic<StandIn*> assumed = nullptr;
std::atomic<pthread_t> assumed_identity{};
pthread_t vm_identity;
std::atomic<int> identity_borrowers = 0;

// Never destroyed, since stand-ins may be at work while the process exits.
auto& awaited_workers = *new std::unordered_map<Thread*, Worker*>;
auto& threads_by_kernel_id = *new std::unordered_map<pid_t, Thread*>;
auto& leaving = *new std::vector<std::unique_ptr<StandIn>>;

void forget_those_that_left() {
  std::erase_if(leaving, [](const auto& stand_in) { return stand_in->latest_worker().has_left(); });
}

void wake_those_served(Mailbox::Note /*note*/) {
  for (const auto& [thread, worker] : awaited_workers) {
    if (!worker->is_busy()) wake(*thread);
  }
}

// A worker rings it when it has done. Null if there are no descriptors for it.
const Mailbox* completions() {
  static constinit Mailbox mailbox;
  if (mailbox.is_open()) return &mailbox;
  const FreedDescriptors freed;
  if (!mailbox.open()) return nullptr;
  mailbox.deliver_to(wake_those_served);
  return &mailbox;
}

// Running other threads meanwhile would let real time into a seeded schedule. So the VM waits first, until the calls of
// one time slice have taken long together: they may well be waiting for one of those threads.
bool finishes_unnoticed(Worker& worker) {
  constexpr int64_t kPatienceNanos = 500 * kNanosPerMilli;
  static int64_t patience = kPatienceNanos;
  static uint64_t last_slice = 0;
  if (!is_seeded() || patience <= 0) return false;
  if (std::exchange(last_slice, slices_begun()) != slices_begun()) patience = kPatienceNanos;
  const int64_t end = measured_nanos() + patience;
  const timespec deadline{end / kNanosPerSecond, end % kNanosPerSecond};
  const bool has_finished = worker.await_rest(&deadline);
  patience = has_finished ? std::max<int64_t>(1, end - measured_nanos()) : 0;
  return has_finished;
}

void park_until_done(Worker& worker) {
  events::outside_influence(events::kBlockingCalls);
  awaited_workers[current_thread] = &worker;
  while (worker.is_busy()) {
    block(Thread::State::awaiting_descriptor);
    give_way();
  }
  awaited_workers.erase(current_thread);
}

}  // namespace

StandIn* own_stand_in() {
  Thread& thread = *current_thread;
  if (thread.stand_in != nullptr) return thread.stand_in;
  std::unique_ptr<Worker> worker = Worker::start();
  if (!worker) return nullptr;
  threads_by_kernel_id[worker->kernel_id()] = &thread;
  return thread.stand_in = new StandIn(std::move(worker));
}

// It is not joined at once, because a destructor may want a lock that another Java thread holds.
void host::dismiss_stand_in(Thread& thread) {
  if (thread.stand_in == nullptr) return;
  forget_those_that_left();
  StandIn& stand_in = *leaving.emplace_back(std::exchange(thread.stand_in, nullptr));
  threads_by_kernel_id.erase(stand_in.kernel_id());
  if (stand_in.has_lent_identity) --identity_borrowers;
  stand_in.latest_worker().dismiss();
  if (count_blocked(Thread::State::awaiting_native_lock) == 0) return;
  // Its end may free a lock.
  for (Thread* other : live_threads()) {
    if (other->state == Thread::State::awaiting_native_lock) wake(*other);
  }
}

void await_dismissed_stand_ins() {
  constexpr useconds_t kPauseMicros = 100;
  const int64_t deadline = measured_nanos() + kNanosPerSecond;
  for (forget_those_that_left(); !leaving.empty() && measured_nanos() < deadline; forget_those_that_left()) {
    usleep(kPauseMicros);
  }
}

bool Identity::is_borrowed() { return assumed.load(std::memory_order_relaxed) != nullptr; }

bool Identity::is_assumed(pthread_t identity) { return assumed_identity == identity; }

int Identity::borrowers() { return identity_borrowers; }

StandIn* host::assume_identity(StandIn* stand_in) {
  StandIn* earlier = assumed.load(std::memory_order_relaxed);
  if (stand_in == earlier) return earlier;
  if (earlier == nullptr) vm_identity = pthread_self();
  if (stand_in != nullptr && !std::exchange(stand_in->has_lent_identity, true)) ++identity_borrowers;
  assumed.store(stand_in, std::memory_order_relaxed);
  const pthread_t identity = stand_in != nullptr ? stand_in->identity() : vm_identity;
  assumed_identity.store(identity, std::memory_order_relaxed);
  processor::set_thread_pointer(identity);
  Fiber::running().introduce_to_sanitizer();
  return earlier;
}

void run_on_stand_in(const std::function<void()>& work) {
  // A child between fork and exec has no other threads to run.
  StandIn* stand_in = gettid() == vm_thread_id && can_give_way() ? own_stand_in() : nullptr;
  Worker* worker = stand_in != nullptr ? stand_in->worker() : nullptr;
  const Mailbox* when_done = worker != nullptr ? completions() : nullptr;
  if (when_done == nullptr) return work();

  int error = errno;
  const std::function<void()> as_stand_in = [&] {
    processor::set_thread_pointer(stand_in->identity());
    errno = error;
    work();
    error = errno;
    processor::set_thread_pointer(worker->id());
  };
  {
    const Identity vm(nullptr);
    worker->begin(as_stand_in, when_done);
    if (!finishes_unnoticed(*worker)) park_until_done(*worker);
  }
  errno = error;
}

Thread* thread_with_identity(pthread_t identity) {
  for (const auto& [kernel_id, thread] : threads_by_kernel_id) {
    if (thread->stand_in->identity() == identity) return thread;
  }
  return nullptr;
}

void await_signal_handlers(const Thread& thread) {
  Worker& worker = thread.stand_in->latest_worker();
  if (!worker.survives() || worker.is_busy()) return;
  const std::function<void()> nothing = [] {};
  worker.begin(nothing, nullptr);
  worker.await_rest(nullptr);
}

bool is_resting_stand_in(pid_t kernel_id) {
  const auto found = threads_by_kernel_id.find(kernel_id);
  return found != threads_by_kernel_id.end() && !awaited_workers.contains(found->second);
}

void signal_stand_in(const Thread* thread, int signal) {
  const auto found = awaited_workers.find(const_cast<Thread*>(thread));
  if (found != awaited_workers.end()) pthread_kill(found->second->id(), signal);
}

}  // namespace peep::vm
