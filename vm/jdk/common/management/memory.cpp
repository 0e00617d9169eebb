// The memory beans. The heap is one pool, since its generations have no fixed bounds; classes are the other.
#include <vector>

#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/management.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

constexpr const char* kFactory = "sun/management/ManagementFactoryHelper";
const KnownMethod<Object*(Object* name, bool is_heap, int64_t threshold, int64_t collection_threshold)> create_pool{
    kFactory, "createMemoryPool", "(Ljava/lang/String;ZJJ)Ljava/lang/management/MemoryPoolMXBean;"};
const KnownMethod<Object*(Object* name)> create_manager{
    kFactory, "createMemoryManager", "(Ljava/lang/String;)Ljava/lang/management/MemoryManagerMXBean;"};

using CollectorFactory = KnownMethod<Object*(Object* name, Object* type)>;
constexpr CollectorFactory::Descriptor kMakesCollector{
    "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;"};
constexpr const char* kRichCollector = "com/sun/management/internal/GarbageCollectorExtImpl";
const KnownClass rich_collector_class{kRichCollector};
const CollectorFactory create_collector{kFactory, "createGarbageCollector", kMakesCollector};
const CollectorFactory create_rich_collector{kRichCollector, "createGarbageCollector", kMakesCollector};

const KnownConstructor<int64_t, int64_t, int64_t, int64_t> usage_constructor{"java/lang/management/MemoryUsage",
                                                                             "(JJJJ)V"};
const KnownClass pool_interface{"java/lang/management/MemoryPoolMXBean"};
const KnownClass manager_interface{"java/lang/management/MemoryManagerMXBean"};

constexpr int64_t kUndefined = -1;

struct Bean {
  std::string_view name;
  bool is_for_heap;
  Ref* object = nullptr;  // made on demand

  bool is(Object* bean) const { return object != nullptr && object_at(*object) == bean; }
};

Bean heap_pool{"Heap", true}, class_pool{"Classes", false};
Bean partial_collector{"Partial", true}, full_collector{"Full", true}, class_manager{"Class Manager", false};

const Bean& collector_of(gc::Collection kind) {
  return kind == gc::Collection::full ? full_collector : partial_collector;
}

Object* new_pool(const Bean& pool) {
  const Handle name(new_string(pool.name));
  constexpr int64_t kDisabled = 0;
  const int64_t after_collection = pool.is_for_heap ? kDisabled : kUndefined;
  return call(create_pool, name, pool.is_for_heap, kDisabled, after_collection);
}

// The module jdk.management, where present, has a richer kind of collector bean.
Object* new_manager(const Bean& manager) {
  const Handle name(new_string(manager.name));
  if (!manager.is_for_heap) return call(create_manager, name);
  return call(rich_collector_class.if_present() != nullptr ? create_rich_collector : create_collector, name, Handle());
}

// Those of the beans that belong with `partner`, a bean of the other sort; all of them for null.
Object* list_beans(Class& type, std::vector<Bean*> beans, jobject partner, Object* (*make)(const Bean&)) {
  if (Object* other = from_jni(partner)) {
    const bool is_for_heap = !class_pool.is(other) && !class_manager.is(other);
    std::erase_if(beans, [&](const Bean* bean) { return bean->is_for_heap != is_for_heap; });
  }
  return new_array_from(type, beans, [&](Bean* bean) {
    Object* fresh = bean->object == nullptr ? make(*bean) : nullptr;
    if (bean->object == nullptr) bean->object = strong_roots().add(fresh);  // another thread may have been faster
    return object_at(*bean->object);
  });
}

Object* pools(jobject manager) { return list_beans(*pool_interface, {&heap_pool, &class_pool}, manager, new_pool); }

Object* managers(jobject pool) {
  return list_beans(*manager_interface, {&partial_collector, &full_collector, &class_manager}, pool, new_manager);
}

Object* current_usage(MemoryPool pool) { return new_usage(pool, use_of(pool)); }

Object* memory_usage(jboolean of_heap) { return current_usage(of_heap ? MemoryPool::heap : MemoryPool::classes); }

Object* pool_usage(jobject pool) { return current_usage(pool_of(from_jni(pool))); }

Object* new_class_usage(size_t bytes) { return new_usage(MemoryPool::classes, {bytes, bytes}); }

Object* peak_usage(jobject pool) {
  return heap_pool.is(from_jni(pool)) ? new_usage(MemoryPool::heap, peak_heap_use())
                                      : new_class_usage(peak_class_bytes());
}

Object* usage_after_collection(jobject pool) {
  return heap_pool.is(from_jni(pool)) ? new_usage(MemoryPool::heap, last_collection().after) : nullptr;
}

jint describe_attributes(jobject /*collector*/, GcAttribute* results, jint /*capacity*/) {
  results[0] = {"GcThreadCount", 'I', "Number of GC threads"};
  return 1;
}

void describe_last_collection(jobject collector, GcStat* result) {
  const LastCollection last = last_collection(kind_of_collector(from_jni(collector)));  // a copy, since this allocates
  result->index = last.number;
  result->start_millis = last.start_nanos / kNanosPerMilli;
  result->end_millis = last.end_nanos / kNanosPerMilli;
  result->attributes[0].i = kCollectorThreads;
  result->attribute_count = 1;
  const Handle before(from_jni(result->usage_before));
  const Handle after(from_jni(result->usage_after));
  fill_usages(last, before, after);
}

}  // namespace

MemoryPool pool_of(Object* bean) { return heap_pool.is(bean) ? MemoryPool::heap : MemoryPool::classes; }

HeapUse use_of(MemoryPool pool) {
  return pool == MemoryPool::heap ? heap_use() : HeapUse{class_bytes(), class_bytes()};
}

void reset_peak_usage(MemoryPool pool) {
  if (pool == MemoryPool::heap) {
    reset_peak_heap_use();
  } else {
    reset_peak_class_bytes();
  }
}

Object* new_usage(MemoryPool pool, HeapUse use) {
  if (pool == MemoryPool::classes)
    return construct(usage_constructor, int64_t{0}, use.used_bytes, use.total_bytes, kUndefined);
  return construct(usage_constructor, initial_heap_bytes(), use.used_bytes, use.total_bytes, heap_figures().max_bytes);
}

void fill_usages(const LastCollection& collection, const Handle& before, const Handle& after) {
  before.put(0, new_usage(MemoryPool::heap, collection.before));
  before.put(1, new_class_usage(collection.class_bytes_before));
  after.put(0, new_usage(MemoryPool::heap, collection.after));
  after.put(1, new_class_usage(collection.class_bytes_after));
}

gc::Collection kind_of_collector(Object* bean) {
  return full_collector.is(bean) ? gc::Collection::full : gc::Collection::partial;
}

Object* collector_bean(gc::Collection kind) { return object_at(*collector_of(kind).object); }

std::string_view collector_name(gc::Collection kind) { return collector_of(kind).name; }

int64_t collection_millis(gc::Collection kind) {
  if (is_seeded()) return 0;  // that clock stands still during a collection
  const gc::HeapCounters counts = heap_figures().collections;
  return static_cast<int64_t>(kind == gc::Collection::full ? counts.full_nanos : counts.partial_nanos) / kNanosPerMilli;
}

void add_memory_management(ManagementTable& table) {
  fill<pools>(table.memory_pools);
  fill<managers>(table.memory_managers);
  fill<memory_usage>(table.memory_usage);
  fill<pool_usage>(table.pool_usage);
  fill<peak_usage>(table.peak_pool_usage);
  fill<usage_after_collection>(table.pool_usage_after_collection);
  fill<describe_attributes>(table.gc_attributes);
  fill<describe_last_collection>(table.last_collection);
}

}  // namespace peep::vm
