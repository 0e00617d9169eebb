// The thread bean.
//
// Running Java code lets other threads move on or end, so an answer is first gathered into JNI locals, which runs
// none, and only then turned into ThreadInfo objects.
//
// The bean is about platform threads. What it makes of virtual ones is HotSpot's choice throughout.
#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/management.h"
#include "vm/jdk/common/management/thread_usage.h"
#include "vm/jdk/common/natives/thread.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/held_monitors.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/library.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/suspension.h"

namespace peep::vm {
namespace {

const KnownClass info_class{"java/lang/management/ThreadInfo"};
const KnownConstructor<Object*, int32_t, Object*, Object*, int64_t, int64_t, int64_t, int64_t, Object*, Object*,
                       Object*, Object*>
    info_constructor{"java/lang/management/ThreadInfo",
                     "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
                     "[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};

constexpr int64_t kUnknown = -1;
constexpr int32_t kInNativeCode = 0x400000;
constexpr int32_t kSuspended = 0x100000;

using Locals = std::vector<jobject>;

// Null for an id that no live thread has.
std::vector<Thread*> threads_with_ids(std::span<const jlong> ids) {
  if (ids.size() == 1 && ids[0] == 0) return {current_thread};
  std::unordered_map<jlong, Thread*> by_id;
  for (Thread* thread : threads_in_starting_order()) by_id[thread->java_object()->get(thread_id)] = thread;
  std::vector<Thread*> threads;
  for (const jlong id : ids) threads.push_back(by_id[id]);
  return threads;
}

std::span<jlong> longs_of(jlongArray reference) {
  Array* array = as_array(non_null(from_jni(reference)));
  return {array->data<jlong>(), static_cast<size_t>(array->length)};
}

template <int64_t ThreadUsage::*Figure>
jlong usage_of_thread(jlong id) {
  charge_thread(*current_thread);
  const Thread* thread = threads_with_ids({&id, 1}).front();
  return thread == nullptr ? kUnknown : thread->usage.*Figure;
}

template <int64_t ThreadUsage::*Figure>
void usage_of_threads(jlongArray ids, jlongArray results) {
  charge_thread(*current_thread);
  std::ranges::transform(threads_with_ids(longs_of(ids)), longs_of(results).begin(),
                         [](const Thread* thread) { return thread == nullptr ? kUnknown : thread->usage.*Figure; });
}

Object* find_deadlocks(jboolean monitors_only) {
  const auto counts = [&](const Actor& actor) {
    const Thread::State state = standing_of(actor).state;
    return !actor.is_virtual &&
           (state == Thread::State::entering_monitor || (state == Thread::State::parked && !monitors_only));
  };
  std::vector<const Actor*> deadlocked;
  for (const Cycle& cycle : find_cycles(counts, ReadLocks::ignored))
    deadlocked.insert(deadlocked.end(), cycle.begin(), cycle.end());
  if (deadlocked.empty()) return nullptr;
  return new_array_from(*thread_class, deadlocked, [](const Actor* actor) { return actor->java_object(); });
}

Object* find_monitor_deadlocks() { return find_deadlocks(JNI_TRUE); }

struct Snapshot {
  jobject thread = nullptr, lock = nullptr, lock_owner = nullptr, stack_trace = nullptr;
  int32_t status = 0;
  ThreadUsage usage{};
  Locals monitors{}, synchronizers{};
  std::vector<int32_t> monitor_depths{};
};

struct ShownWait {
  int32_t status;
  Object *lock = nullptr, *owner = nullptr;
};

// A carrier waits for its virtual thread, and stands in for it as the owner of a monitor. A monitor that an unmounted
// thread holds has no owner to show, and so blocks nobody.
ShownWait shown_wait_of(const Thread& thread) {
  if (is_carrying(thread)) {
    return {status_in(Thread::State::waiting, false), thread.actor->java_object(), thread.actor->java_object()};
  }
  const int32_t status = thread_status(thread.java_object());
  const Actor* owner = thread.monitor != nullptr ? thread.monitor->owner : nullptr;
  if (owner == nullptr) return {status, awaited_lock(thread), lock_owner(thread)};
  if (owner->carrier != nullptr) return {status, awaited_lock(thread), owner->carrier->java_object()};
  if (thread.state == Thread::State::waiting) return {status, awaited_lock(thread)};
  return {status_in(Thread::State::runnable, false)};
}

Snapshot snapshot_of(Thread& thread, jint max_depth) {
  if (times_contention()) charge_state(thread);
  const bool is_in_native_code =
      thread.state == Thread::State::awaiting_descriptor || thread.state == Thread::State::awaiting_native_lock;
  const int32_t flags = (is_in_native_code ? kInNativeCode : 0) | (is_suspended(thread) ? kSuspended : 0);
  const ShownWait wait = shown_wait_of(thread);
  return {.thread = to_local(thread.java_object()),
          .lock = to_local(wait.lock),
          .lock_owner = to_local(wait.owner),
          .stack_trace = to_local(stack_trace_of(thread, HiddenFrames::shown, max_depth)),
          .status = wait.status | flags,
          .usage = thread.usage};
}

// As on HotSpot, the locks of frames past `max_depth` are left out with them.
void add_monitors(Snapshot& snapshot, const Thread& thread, const std::vector<HeldMonitor>& monitors, jint max_depth) {
  const std::vector<int32_t> indices = trace_indices_of(thread, HiddenFrames::shown);
  for (const HeldMonitor& monitor : monitors) {
    const int32_t depth = monitor.depth != HeldMonitor::kNoFrame ? indices[monitor.depth] : monitor.depth;
    if (max_depth >= 0 && depth >= max_depth) continue;
    snapshot.monitors.push_back(to_local(monitor.object));
    snapshot.monitor_depths.push_back(depth);
  }
}

// Nothing lists these but the heap.
std::unordered_map<const Thread*, Locals> synchronizers_by_owner() {
  std::unordered_map<const Thread*, Locals> held;
  walk_heap(nullptr, [&](Object* object) {
    Object* owner = is_instance(object, *synchronizer_class) ? object->get(synchronizer_owner) : nullptr;
    if (owner != nullptr) held[thread_of(owner)].push_back(to_local(object));
  });
  return held;
}

Object* new_info(const Snapshot& snapshot) {
  if (snapshot.thread == nullptr) return nullptr;
  const Handle monitors(new_array_from(*object_class, snapshot.monitors, from_jni));
  const Handle synchronizers(new_array_from(*object_class, snapshot.synchronizers, from_jni));
  const Handle depths(new_array(Type::i, monitors.array()->length));
  std::ranges::copy(snapshot.monitor_depths, depths.array()->data<int32_t>());
  const auto millis = [](int64_t nanos) { return times_contention() ? nanos / kNanosPerMilli : kUnknown; };
  return construct(info_constructor, Handle(from_jni(snapshot.thread)), snapshot.status,
                   Handle(from_jni(snapshot.lock)), Handle(from_jni(snapshot.lock_owner)), snapshot.usage.times_blocked,
                   millis(snapshot.usage.blocked_nanos), snapshot.usage.times_waited,
                   millis(snapshot.usage.waited_nanos), Handle(from_jni(snapshot.stack_trace)), monitors, depths,
                   synchronizers);
}

// Null ids ask for every thread.
Object* dump_threads(jlongArray ids, jboolean with_monitors, jboolean with_synchronizers, jint max_depth) {
  if (ids != nullptr && std::ranges::any_of(longs_of(ids), [](jlong id) { return id <= 0; })) {
    raise(errors::kIllegalArgument, "Invalid thread ID entry");
  }
  initialize(*element_class);
  std::unordered_map<const Thread*, Locals> synchronizers;
  if (with_synchronizers) synchronizers = synchronizers_by_owner();

  const std::vector<Thread*> threads = ids == nullptr ? threads_in_starting_order() : threads_with_ids(longs_of(ids));
  std::vector<Snapshot> snapshots;
  for (Thread* thread : threads) {
    if (thread == nullptr) {
      snapshots.emplace_back();
    } else {
      snapshots.push_back(snapshot_of(*thread, max_depth));
      snapshots.back().synchronizers = synchronizers[thread];
    }
  }
  if (with_monitors) {
    const std::vector<std::vector<HeldMonitor>> monitors = held_monitors({threads.begin(), threads.end()});
    for (size_t i = 0; i < threads.size(); ++i) {
      if (!monitors[i].empty()) add_monitors(snapshots[i], *threads[i], monitors[i], max_depth);
    }
  }
  return new_array_from(*info_class, snapshots, new_info);
}

void thread_info(jlongArray ids, jint max_depth, jobjectArray results) {
  Array* infos = as_array(dump_threads(ids, JNI_FALSE, JNI_FALSE, max_depth));
  copy_array(infos, 0, from_jni(results), 0, infos->length);
}

}  // namespace

void reset_contention_times() {
  for (Thread* thread : live_threads()) {
    charge_state(*thread);
    thread->usage.blocked_nanos = thread->usage.waited_nanos = 0;
  }
}

void add_thread_management(ManagementTable& table) {
  fill<thread_info>(table.thread_info);
  fill<dump_threads>(table.dump_threads);
  fill<find_deadlocks>(table.deadlocks);
  fill<find_monitor_deadlocks>(table.monitor_deadlocks);
  fill<usage_of_thread<&ThreadUsage::running_nanos>>(table.cpu_time_of_thread);
  fill<usage_of_threads<&ThreadUsage::running_nanos>>(table.cpu_time_of_threads);
  fill<usage_of_thread<&ThreadUsage::allocated_bytes>>(table.allocated_by_thread);
  fill<usage_of_threads<&ThreadUsage::allocated_bytes>>(table.allocated_by_threads);
  table.allocated_in_all = [](JNIEnv* /*env*/) { return static_cast<jlong>(heap_figures().bytes_allocated); };
}

}  // namespace peep::vm
