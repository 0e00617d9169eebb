#include "vm/instruments/attach/listener.h"

#include <stdexcept>
#include <utility>

#include "vm/instruments/attach/attach.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/exceptions/causes.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/service_queue.h"

namespace peep::vm::attach {
namespace {

ServiceQueue<std::function<void()>> listeners_jobs(Thread::State::awaiting_vm);
const Thread* listener = nullptr;
bool is_listener_wanted = false, has_library_started = false;

void do_jobs() {
  for (;;) listeners_jobs.take()();
}

void start_listener_if_due() {
  if (listener == nullptr && is_listener_wanted && has_library_started)
    listener = &start_nameless_service_thread(do_jobs);
}

}  // namespace

bool is_listener(const Thread& thread) { return &thread == listener; }

void give_to_listener(std::function<void()> job) {
  listeners_jobs.post(std::move(job));
  is_listener_wanted = true;
  start_listener_if_due();
}

void note_library_started() {
  has_library_started = true;
  start_listener_if_due();
}

std::string run_as_listener(const std::function<std::string()>& work) {
  std::string text;
  const bool has_returned = attempt([&] {
    // A full heap fails this job, and the next tries again.
    if (current_thread->object == Ref::null) adopt_thread_object(new_isolated_service_thread("Attach Listener"));
    text = work();
  });
  if (!has_returned) throw std::runtime_error(describe_with_causes(take_exception()));
  return text;
}

}  // namespace peep::vm::attach
