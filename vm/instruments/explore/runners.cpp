// What is known of each thread, and whether the run has any of the program's own.
#include "vm/instruments/explore/points.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm::explore {
namespace {

using Starter = Runner::Starter;

// By the threads' Java ids, from their start until they are first seen.
using Starts = std::unordered_map<int64_t, std::pair<Starter, uint32_t>>;

}  // namespace

void note_starter(Object* java_thread) {
  Starter starter = run->running != nullptr ? run->running->starter : Starter::jdk;
  if (const Class* user = nearest_user(CallStack(current_thread->stack))) {
    starter = is_subject(*user) ? Starter::subject : Starter::scaffolding;
  }
  run->has_own_threads |= starter == Starter::subject;
  const uint32_t ordinal = run->phase == Run::Phase::scheduled ? ++run->outcome.threads : 0;
  lasting<Starts>()[java_thread->get(thread_id)] = {starter, ordinal};
}

// As a shutdown hook or a finalizer does.
void note_subject_code(Runner& runner) {
  runner.has_run_subject = true;
  run->has_own_threads |= runner.starter == Starter::jdk && (runner.ordinal != 0 || runner.is_service);
}

Runner& runner_of(Thread& thread) {
  Runner& runner = run->runners[&thread];
  if (runner.thread != nullptr) return runner;
  runner.thread = &thread;
  runner.moment.thread = thread.serial;
  runner.is_service = is_jdk_service(thread);
  if (thread.object == Ref::null) return runner;
  runner.is_scheduler = landmarks::schedules_virtual_threads(thread.java_object());
  if (const auto start = lasting<Starts>().extract(thread.java_object()->get(thread_id))) {
    std::tie(runner.starter, runner.ordinal) = start.mapped();
  }
  return runner;
}

bool is_in_linkage(Runner& self) {
  const size_t depth = self.thread->stack.linkage_frames.size();
  if (depth == 0) return false;
  for (; !self.initializers.empty(); self.initializers.pop_back()) {
    const auto [class_id, its_depth] = self.initializers.back();
    const Class* cls = class_table[class_id];
    if (cls != nullptr && cls->initializer == self.thread) return its_depth != depth;
  }
  return true;
}

}  // namespace peep::vm::explore
