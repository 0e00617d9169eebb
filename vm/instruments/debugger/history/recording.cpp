#include "vm/instruments/debugger/history/recording.h"

#include <fmt/core.h>
#include <unistd.h>

#include <unordered_map>

#include "vm/host/waiting/stand_in.h"
#include "vm/instruments/debugger/history/recorded_calls.h"
#include "vm/instruments/debugger/history/recorded_time.h"
#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/state/allocation_numbers.h"
#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/jdk/common/repeatable_natives.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::debugger {
namespace {

struct NativeVerdicts : std::unordered_map<uint32_t, bool> {};  // by selector

bool can_repeat(const Method& method) {
  const auto [verdict, is_new] = lasting<NativeVerdicts>().try_emplace(method.selector);
  if (is_new) {
    // The rest of Peep's own API says when it depends on the outside.
    const bool is_own = method.owner->origin->maker == Origin::Maker::peep;
    const bool is_measured = method.owner->name == "peep/Timing" || method.name == "readLocal";
    verdict->second = is_own ? !is_measured : is_repeatable_native(method);
  }
  return verdict->second;
}

std::string describe_call(const Method& method) {
  return fmt::format("a call of the native method {}.{}", method.owner->java_name(), method.name);
}

void before_native(const Method& method) {
  let_clocks_move();
  if (can_repeat(method)) return;
  if (mode == Mode::scratch) {
    raise(errors::kUnsupportedOperation,
          "Peep evaluates in a copy of the VM, which cannot make " + describe_call(method));
  }
  has_fresh_input = false;
  if (mode != Mode::unrecorded) pass_barrier(describe_call(method));
  if (lists_processes(method)) await_ended_replicas();
}

void after_native(const Method& method, uint64_t /*result*/) {
  if (on_occurrence == nullptr || mode == Mode::scratch) return;
  if (!can_repeat(method)) pass_barrier(describe_call(method));
  if (mode == Mode::unrecorded) announce({.kind = Occurrence::Kind::native_return});
}

void note_influence(std::string_view source) {
  // It is recorded, unless it has to be waited for or its native method is a barrier.
  if (source == events::kInput) return void(has_fresh_input = true);
  if (source == events::kReadiness || source == events::kBlockingCalls) return pass_barrier(kWait);
  pass_barrier(fmt::format("the program's use of {}", source));
}

void note_wake(Thread& thread) {
  using enum Thread::State;
  if (thread.state == awaiting_descriptor || thread.state == awaiting_native_lock) pass_barrier(kWait);
}

void note_throw(Object* thrown) {
  if (errors::kStackOverflow.is(thrown->cls())) pass_barrier("a stack overflow, whose depth probes would change");
}

// A search that ends at its first find has no moment to check itself by.
void check_course() {
  constexpr uint64_t kSlicesPerCheck = 16;
  if (slices_begun() % kSlicesPerCheck != 0) return;
  const uint64_t course = next_allocation_number() * 31 + ticks();
  if (mode == Mode::recording) record(call_journal, course);
  if (mode == Mode::replaying && recall<uint64_t>(call_journal) != course) go_astray();
}

}  // namespace

void pass_barrier(std::string_view what) {
  if (mode == Mode::replaying) go_astray();
  if (mode != Mode::scratch) barrier_passed(what);
}

void go_astray() { _exit(EXIT_FAILURE); }

void start_recording() {
  record_calls();
  record_time();
  events::native_calling.listen(before_native);
  events::jni_returning.listen(after_native);
  events::outside_influence.listen(note_influence);
  events::state_changing.listen(note_wake);
  events::thrown.listen(note_throw);
  events::slice_ended.listen(check_course);
  events::entering_foreign_code.listen([] {
    if (mode == Mode::scratch) go_astray();
    pass_barrier("a native library's code");
  });
  events::heap_exhausted.listen([](std::string_view /*message*/) {
    if (options().dump_on_out_of_memory) pass_barrier("a heap dump");
  });
  disturbed.listen([](const std::string& command) { pass_barrier(fmt::format("a disturbance ({})", command)); });
}

// One that waits in such a method is no obstacle, since to wake it is a barrier.
bool is_in_unrepeatable_code(bool has_running_native_returned) {
  if (Identity::is_borrowed()) return true;
  for (const Thread* thread : live_threads()) {
    if (thread->fiber == nullptr && thread != current_thread) continue;
    Frame frame = thread->stack.top();
    const bool is_innermost_harmless = thread->state == Thread::State::awaiting_descriptor ||
                                       (thread == current_thread && has_running_native_returned);
    if (frame.fp != nullptr && is_innermost_harmless) frame = frame.caller();
    for (; frame.fp != nullptr; frame = frame.caller()) {
      const Method* method = frame.method();
      if (method != nullptr && method->is(acc::kNative) && !can_repeat(*method)) return true;
    }
  }
  return false;
}

}  // namespace peep::vm::debugger
