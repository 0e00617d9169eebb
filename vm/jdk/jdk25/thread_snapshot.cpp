// jdk.internal.vm.ThreadSnapshot, from which HotSpotDiagnosticMXBean.dumpThreads writes each thread.
#include <algorithm>
#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/thread.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/common/threads/held_monitors.h"
#include "vm/jdk/common/threads/wait_graph.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

constexpr std::string_view kSnapshot = "jdk/internal/vm/ThreadSnapshot";
const KnownClass snapshot_class{kSnapshot};
const KnownField<Object*> snapshot_name{kSnapshot, "name"};
const KnownField<int32_t> snapshot_status{kSnapshot, "threadStatus"};
const KnownField<Object*> snapshot_carrier{kSnapshot, "carrierThread"};
const KnownField<Array*> snapshot_trace{kSnapshot, "stackTrace", "[L"};
const KnownField<Array*> snapshot_locks{kSnapshot, "locks", "[L"};
const KnownField<int32_t> snapshot_blocker_kind{kSnapshot, "blockerTypeOrdinal"};
const KnownField<Object*> snapshot_blocker{kSnapshot, "blockerObject"};

// Its kind is left at the first, which is a lock that is really held.
constexpr std::string_view kSnapshotLock = "jdk/internal/vm/ThreadSnapshot$ThreadLock";
const KnownClass snapshot_lock_class{kSnapshotLock};
const KnownField<int32_t> snapshot_lock_depth{kSnapshotLock, "depth"};
const KnownField<Object*> snapshot_lock_object{kSnapshotLock, "obj"};

// It decides whether each element prints its loader and its module's version.
const KnownMethod<Object*(Object* elements)> finish_elements{
    "java/lang/StackTraceElement", "of", "([Ljava/lang/StackTraceElement;)[Ljava/lang/StackTraceElement;"};

// The ordinals of ThreadSnapshot.BlockerLockType.
constexpr int32_t kParkBlocker = 0, kWaitingToLock = 1, kWaitingOn = 2;
constexpr int32_t kMostSnapshotFrames = 1024;  // as on HotSpot

Array* new_locks(const Actor& actor) {
  const std::vector<int32_t> indices = trace_indices_of(actor, HiddenFrames::left_out);
  std::vector<std::pair<jobject, int32_t>> locks;
  for (const auto [object, depth] : monitors_in_frames(actor)) {
    if (indices[depth] >= 0) locks.emplace_back(to_local(object), indices[depth]);
  }
  return new_array_from(*snapshot_lock_class, locks, [](const std::pair<jobject, int32_t>& held) {
    Object* lock = new_object(*snapshot_lock_class);
    lock->set(snapshot_lock_object, from_jni(held.first));
    lock->set(snapshot_lock_depth, held.second);
    return lock;
  });
}

void describe_actor(const Handle& snapshot, const Actor& actor) {
  const Standing standing = standing_of(actor);
  snapshot.set(snapshot_status, actor.carrier != nullptr ? thread_status(actor.carrier->java_object())
                                                         : status_in(standing.state, standing.has_deadline));
  if (actor.is_virtual && actor.carrier != nullptr) snapshot.set(snapshot_carrier, actor.carrier->java_object());
  if (standing.state == Thread::State::entering_monitor || standing.state == Thread::State::waiting) {
    snapshot.set(snapshot_blocker_kind, standing.state == Thread::State::waiting ? kWaitingOn : kWaitingToLock);
    snapshot.set(snapshot_blocker, awaited_lock(actor));
  } else {
    snapshot.set(snapshot_blocker_kind, kParkBlocker);
    snapshot.set(snapshot_blocker, actor.java_object()->get(park_blocker));
  }
  snapshot.set(snapshot_trace, stack_trace_of(actor, HiddenFrames::left_out, kMostSnapshotFrames));
  snapshot.set(snapshot_locks, new_locks(actor));
}

// Null unless the thread is alive. No Java code runs while it is described, so it stands still.
Object* create_snapshot(const Handle& java_thread) {
  initialize(*element_class);
  initialize(*snapshot_lock_class);
  const Handle snapshot(new_object(*snapshot_class));
  snapshot.set(snapshot_name, non_null(java_thread.get())->get(thread_name));
  if (const Actor* actor = actor_of(java_thread)) {
    describe_actor(snapshot, *actor);
    call(finish_elements, Handle(snapshot->get(snapshot_trace)));
  } else if (release->is_virtual_thread(java_thread) &&
             release->virtual_status_of(java_thread).stage == VirtualStatus::Stage::runnable) {
    snapshot.set(snapshot_status, status_in(Thread::State::runnable, false));
  } else {
    return nullptr;
  }
  return snapshot;
}

}  // namespace

PEEP_EXPORT jobject JVM_CreateThreadSnapshot(JNIEnv* /*env*/, jobject thread) { return serve(create_snapshot, thread); }

}  // namespace peep::vm
