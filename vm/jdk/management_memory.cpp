// The memory beans. The heap is one pool, since its generations have no fixed bounds; classes are the other.
#include <algorithm>
#include <vector>

#include "vm/calls/call.h"
#include "vm/classes/loader.h"
#include "vm/heap/arrays.h"
#include "vm/heap/root_table.h"
#include "vm/inspect/usage.h"
#include "vm/jdk/management.h"
#include "vm/jni/table.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

constexpr const char* kFactory = "sun/management/ManagementFactoryHelper";
constinit KnownMethod create_pool{kFactory, "createMemoryPool"};
constinit KnownMethod create_manager{kFactory, "createMemoryManager"};
constinit KnownMethod create_collector{kFactory, "createGarbageCollector"};
constinit KnownMethod usage_constructor{"java/lang/management/MemoryUsage", "<init>", "(JJJJ)V"};
constinit KnownClass pool_interface{"java/lang/management/MemoryPoolMXBean"};
constinit KnownClass manager_interface{"java/lang/management/MemoryManagerMXBean"};

constexpr int64_t kUndefined = -1;

struct Bean {
  std::string_view name;
  bool is_for_heap;
  Ref* object = nullptr;  // made on demand

  bool is(Object* bean) const { return object != nullptr && object_at(*object) == bean; }
};

Bean heap_pool{"Heap", true}, class_pool{"Classes", false};
Bean partial_collector{"Partial", true}, full_collector{"Full", true}, class_manager{"Class Manager", false};

size_t peak_class_bytes = 0;

Object* new_pool(const Bean& pool) {
  const Handle name(new_string(pool.name));
  return call(*create_pool, name, pool.is_for_heap, kUndefined, kUndefined).as<Object*>();
}

// The module jdk.management, where present, has a richer kind of collector bean.
Object* new_manager(const Bean& manager) {
  const Handle name(new_string(manager.name));
  if (!manager.is_for_heap) return call(*create_manager, name).as<Object*>();
  Class* extended = find_class(boot_loader(), "com/sun/management/internal/GarbageCollectorExtImpl");
  Method& create = extended != nullptr ? *extended->declared_method("createGarbageCollector") : *create_collector;
  return call(create, name, Handle()).as<Object*>();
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

Object* new_heap_usage(HeapUse use) {
  return construct(*usage_constructor, kUndefined, use.used_bytes, use.total_bytes, heap_figures().max_bytes);
}

Object* new_class_usage(size_t bytes) { return construct(*usage_constructor, kUndefined, bytes, bytes, kUndefined); }

// The bulk of it: class files, the VM's records of them, and translated code.
size_t class_bytes() {
  size_t bytes = 0;
  for_each_class([&](const Class& cls) {
    bytes += sizeof cls + cls.file.bytes.size() + cls.fields.size() * sizeof(Field);
    for (const Method& method : cls.methods) {
      bytes += sizeof method + (method.code == nullptr ? 0 : method.code->words.size() * sizeof(uint64_t));
    }
  });
  peak_class_bytes = std::max(peak_class_bytes, bytes);
  return bytes;
}

Object* memory_usage(jboolean of_heap) { return of_heap ? new_heap_usage(heap_use()) : new_class_usage(class_bytes()); }

Object* pool_usage(jobject pool) { return memory_usage(heap_pool.is(from_jni(pool))); }

Object* peak_usage(jobject pool) {
  if (heap_pool.is(from_jni(pool))) return new_heap_usage(peak_heap_use());
  class_bytes();
  return new_class_usage(peak_class_bytes);
}

Object* usage_after_collection(jobject pool) {
  if (!heap_pool.is(from_jni(pool))) return nullptr;
  const LastCollection& partial = last_collection(gc::Collection::partial);
  const LastCollection& full = last_collection(gc::Collection::full);
  return new_heap_usage(partial.end_nanos > full.end_nanos ? partial.after : full.after);
}

jint describe_attributes(jobject /*collector*/, GcAttribute* results, jint /*capacity*/) {
  results[0] = {"GcThreadCount", 'I', "Number of GC threads"};
  return 1;
}

void describe_last_collection(jobject collector, GcStat* result) {
  const bool is_full = full_collector.is(from_jni(collector));
  const LastCollection last = last_collection(is_full ? gc::Collection::full : gc::Collection::partial);
  result->index = collection_count(from_jni(collector));
  result->start_millis = last.start_nanos / kNanosPerMilli;
  result->end_millis = last.end_nanos / kNanosPerMilli;
  result->attributes[0].i = 1;
  result->attribute_count = 1;
  for (const auto& [usages, use] : {std::pair(result->usage_before, last.before), {result->usage_after, last.after}}) {
    const Handle by_pool(from_jni(usages));
    by_pool.put(0, new_heap_usage(use));
    by_pool.put(1, new_class_usage(class_bytes()));
  }
}

}  // namespace

int64_t collection_count(Object* collector) {
  const gc::HeapCounters counts = heap_figures().collections;
  return static_cast<int64_t>(full_collector.is(collector) ? counts.full_count : counts.partial_count);
}

int64_t collection_millis(Object* collector) {
  const gc::HeapCounters counts = heap_figures().collections;
  return static_cast<int64_t>(full_collector.is(collector) ? counts.full_nanos : counts.partial_nanos) / kNanosPerMilli;
}

void reset_peak_usage(Object* pool) {
  if (heap_pool.is(pool)) {
    reset_peak_heap_use();
  } else {
    peak_class_bytes = 0;
  }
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
