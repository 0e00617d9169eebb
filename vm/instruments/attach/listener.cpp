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

void do_jobs() {
  for (;;) listeners_jobs.take()();
}

}  // namespace

bool is_listener(const Thread& thread) { return &thread == listener; }

void give_to_listener(std::function<void()> job) {
  if (listener == nullptr) listener = &start_nameless_service_thread(do_jobs);
  listeners_jobs.post(std::move(job));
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
