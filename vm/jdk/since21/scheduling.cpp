#include "vm/jdk/since21/scheduling.h"

#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"

namespace peep::vm::landmarks {
namespace {

constexpr std::string_view kVirtual = "java/lang/VirtualThread";
const KnownClass carrier_class{"jdk/internal/misc/CarrierThread"};
const KnownField<Object*> termination_latch{kVirtual, "termination"};
const MethodPattern uncaught_reporter{"java/lang/Thread", "dispatchUncaughtException"};
const MethodPattern virtual_yield{kVirtual, "tryYield"}, virtual_sleep{kVirtual, "sleepNanos"};
const MethodPattern timed_virtual_park{kVirtual, "parkNanos"}, virtual_turn{kVirtual, "runContinuation"};
const MethodPattern schedulers[] = {
    {kVirtual, "*ubmitRunContinuation*"}, {kVirtual, "schedule*"}, {kVirtual, "cancel*"}};
const ClassPattern innocuous_threads{"jdk/internal/misc/InnocuousThread"};

}  // namespace

bool is_carrier(Object* java_thread) { return carrier_class.is(java_thread->cls()); }

bool schedules_virtual_threads(Object* java_thread) {
  return is_carrier(java_thread) || release->is_programs_timer(java_thread);
}

bool wakes_virtual_threads(Object* java_thread) {
  return innocuous_threads.matches(java_thread->cls()) && release->is_programs_timer(java_thread);
}

Object* termination_latch_of(Object* object) {
  return release->is_virtual_thread(object) ? object->get(termination_latch) : nullptr;
}

bool reports_uncaught(const Method& method) { return uncaught_reporter.matches(method); }
bool runs_virtual_turn(const Method& method) { return virtual_turn.matches(method); }
bool schedules_virtual_thread(const Method& method) {
  return matches_any(schedulers, method) || release->ends_virtual_wait(method);
}
bool is_virtual_yield(const Method& method) { return virtual_yield.matches(method); }
bool is_virtual_sleep(const Method& method) { return virtual_sleep.matches(method); }
bool is_timed_virtual_park(const Method& method) { return timed_virtual_park.matches(method); }

}  // namespace peep::vm::landmarks
