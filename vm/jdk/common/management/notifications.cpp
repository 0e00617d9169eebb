// Notifications of collections and of crossed memory thresholds.
//
// What notices them cannot run Java code, so it only queues them. A service thread delivers them in order, and is
// started when a program first subscribes.
#include <utility>
#include <variant>

#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/management.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"
#include "vm/runtime/threads/service_queue.h"

namespace peep::vm {
namespace {

constexpr const char* kSensor = "sun/management/Sensor";
const KnownMethod<void(Object* sensor, int32_t count, Object* usage)> sensor_trigger{
    kSensor, "trigger", "(ILjava/lang/management/MemoryUsage;)V"};
const KnownMethod<void(Object* sensor, int32_t count)> sensor_count_only{kSensor, "trigger", "(I)V"};
const KnownMethod<void(Object* sensor)> sensor_clear{kSensor, "clear", "()V"};

constexpr const char* kCollectorBean = "com/sun/management/internal/GarbageCollectorExtImpl";
const KnownMethod<Object*(Object* bean)> gc_info_builder{kCollectorBean, "getGcInfoBuilder",
                                                         "()Lcom/sun/management/internal/GcInfoBuilder;"};
const KnownMethod<void(Object* bean, int64_t millis, Object* name, Object* action, Object* cause, Object* info)>
    send_gc_notification{kCollectorBean, "createGCNotification",
                         "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V"};
const KnownConstructor<Object*, int64_t, int64_t, int64_t, Object*, Object*, Object*> gc_info_constructor{
    "com/sun/management/GcInfo",
    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
    "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"};
const KnownClass memory_usage_class{"java/lang/management/MemoryUsage"};

// The library also sets a low threshold of each kind, always to the same value.
enum ThresholdType : jint { kUsageThreshold = 901, kCollectionThreshold = 903 };

struct Threshold {
  MemoryPool pool;
  bool counts_each_time;  // and not only when use rises past it
  size_t bytes = 0;       // 0 is off
  Ref* sensor = nullptr;
  bool is_exceeded = false;
};

Threshold heap_threshold{MemoryPool::heap, false}, class_threshold{MemoryPool::classes, false};
Threshold collection_threshold{MemoryPool::heap, true};
bool announces_partial = false, announces_full = false;

struct Crossing {
  const Threshold* threshold;
  bool is_exceeded;
  HeapUse use;
};

struct EndedCollection {
  LastCollection collection;
  int64_t epoch_millis;
};

using Notification = std::variant<Crossing, EndedCollection>;
ServiceQueue<Notification> notifications(Thread::State::awaiting_vm);

bool& announces(gc::Collection kind) { return kind == gc::Collection::full ? announces_full : announces_partial; }

void post(const Notification& notification) { notifications.post(notification); }

void check_threshold(Threshold& threshold) {
  if (threshold.bytes == 0) return;
  const HeapUse use = use_of(threshold.pool);
  const bool is_exceeded = use.used_bytes >= threshold.bytes;
  const bool has_changed = std::exchange(threshold.is_exceeded, is_exceeded) != is_exceeded;
  if (has_changed || (is_exceeded && threshold.counts_each_time)) post(Crossing{&threshold, is_exceeded, use});
}

// Small objects count only once they have survived, so a nursery full of garbage raises no alarm.
void check_usage_thresholds() {
  check_threshold(heap_threshold);
  check_threshold(class_threshold);
}

void notice_collection(gc::Collection kind) {
  check_usage_thresholds();
  check_threshold(collection_threshold);
  if (announces(kind)) post(EndedCollection{last_collection(kind), epoch_nanos() / kNanosPerMilli});
}

void deliver(const Crossing& crossing) {
  const Handle sensor(object_at(*crossing.threshold->sensor));
  Handle usage;
  if (!crossing.is_exceeded) {
    call(sensor_clear, sensor);
  } else if (attempt([&] { usage = new_usage(crossing.threshold->pool, crossing.use); })) {
    call(sensor_trigger, sensor, 1, usage);
  } else {
    take_exception();  // the heap is too full to tell anyone
    call(sensor_count_only, sensor, 1);
  }
}

Object* new_gc_info(const Handle& bean, const LastCollection& collection) {
  constexpr int32_t kPools = 2;
  const Handle builder(call(gc_info_builder, bean));
  const Handle before(new_array_of(*memory_usage_class, kPools));
  const Handle after(new_array_of(*memory_usage_class, kPools));
  fill_usages(collection, before, after);
  const Handle attributes(new_array_of(*object_class, 1));
  attributes.put(0, box(Type::i, Slot::of(kCollectorThreads)));
  return construct(gc_info_constructor, builder, collection.number, collection.start_nanos / kNanosPerMilli,
                   collection.end_nanos / kNanosPerMilli, before, after, attributes);
}

void deliver(const EndedCollection& ended) {
  const gc::Collection kind = ended.collection.kind;
  const Handle bean(collector_bean(kind));
  const Handle info(new_gc_info(bean, ended.collection));
  const Handle name(new_string(collector_name(kind)));
  const Handle action(new_string(kind == gc::Collection::full ? "end of major GC" : "end of minor GC"));
  const Handle why(new_string(ended.collection.cause));
  call(send_gc_notification, bean, ended.epoch_millis, name, action, why, info);
}

void deliver_notifications() {
  for (;;) {
    const Notification next = notifications.take();
    // The class library has already printed what a listener threw.
    if (!attempt([&] { std::visit([](const auto& notification) { deliver(notification); }, next); })) take_exception();
  }
}

Object* new_notifier() { return new_isolated_service_thread("Notification Thread"); }

bool has_notifier = false;

void watch_memory(bool is_wanted) {
  has_notifier = is_wanted;
  events::allocated_large.listen(check_usage_thresholds, is_wanted);
  events::collection_ended.listen(notice_collection, is_wanted);
}

void start_notifier() {
  if (has_notifier) return;
  watch_memory(true);
  if (attempt([] { start_service_thread(new_notifier(), deliver_notifications); })) return;
  watch_memory(false);
  pass_on(take_exception());
}

Threshold* find_threshold(jobject pool, jint type) {
  if (type == kCollectionThreshold) return &collection_threshold;
  if (type != kUsageThreshold) return nullptr;
  return pool_of(from_jni(pool)) == MemoryPool::heap ? &heap_threshold : &class_threshold;
}

// Comes once, before the first threshold.
void set_sensor(jobject pool, jint type, jobject sensor) {
  if (Threshold* threshold = find_threshold(pool, type)) threshold->sensor = strong_roots().add(from_jni(sensor));
}

jlong set_threshold(jobject pool, jint type, jlong bytes) {
  Threshold* threshold = find_threshold(pool, type);
  if (threshold == nullptr) return 0;
  if (bytes != 0) start_notifier();
  const size_t earlier = std::exchange(threshold->bytes, bytes);
  if (type == kUsageThreshold) check_threshold(*threshold);
  return static_cast<jlong>(earlier);
}

void enable_gc_notifications(jobject collector, jboolean enable) {
  if (enable) start_notifier();
  announces(kind_of_collector(from_jni(collector))) = enable != 0;
}

}  // namespace

void add_notifications(ManagementTable& table) {
  fill<set_sensor>(table.set_pool_sensor);
  fill<set_threshold>(table.set_pool_threshold);
  fill<enable_gc_notifications>(table.enable_gc_notifications);
}

}  // namespace peep::vm
