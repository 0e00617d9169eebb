// The table through which libmanagement and libmanagement_ext serve java.lang.management. Its layout and numbers
// are theirs: OpenJDK declares them in jmm.h, which it does not install.
#pragma once

#include <jni.h>

#include <cstdint>
#include <string_view>

#include "vm/runtime/heap/history.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

// The leading members of jmmGCStat. The library brings the arrays, which have an element for each pool.
struct GcStat {
  jlong index;  // 0 before the first collection
  jlong start_millis;
  jlong end_millis;
  jobjectArray usage_before;
  jobjectArray usage_after;
  jint attribute_capacity;
  jvalue* attributes;
  jint attribute_count;
};

// jmmExtAttributeInfo. The library insists that a collector has at least one attribute of its own.
struct GcAttribute {
  const char* name;
  char type;
  const char* description;
};

// jmmVMGlobal
struct VmFlag {
  enum class Type : jint { boolean = 1, text = 2, number = 3, fraction = 4 };
  enum class Origin : jint { by_default = 1, command_line = 2, management = 3, ergonomic = 6, attach = 7 };

  jobject name;
  jvalue value;
  Type type;
  Origin origin;
  uint32_t is_writeable : 1 = 0;
  uint32_t is_external : 1 = 1;
  void* reserved[2] = {};
};

// This is version 3 of the layout.
// An `Unused` slot belongs to a feature that the table declares absent, and that Java code therefore leaves alone.
// Thread id 0 is the running thread.
struct ManagementTable {
  using Unused = void (*)(JNIEnv*);

  void* reserved[2];
  jint (*version)(JNIEnv*);
  jint (*optional_support)(JNIEnv*, uint32_t* features);
  jint (*thread_info)(JNIEnv*, jlongArray ids, jint max_depth, jobjectArray infos);
  jobject (*memory_pools)(JNIEnv*, jobject manager);
  jobject (*memory_managers)(JNIEnv*, jobject pool);
  jobject (*pool_usage)(JNIEnv*, jobject pool);
  jobject (*peak_pool_usage)(JNIEnv*, jobject pool);
  jlong (*allocated_by_thread)(JNIEnv*, jlong id);
  void (*allocated_by_threads)(JNIEnv*, jlongArray ids, jlongArray results);
  jobject (*memory_usage)(JNIEnv*, jboolean of_heap);
  jlong (*long_attribute)(JNIEnv*, jobject manager, jint attribute);
  jboolean (*bool_attribute)(JNIEnv*, jint attribute);
  jboolean (*set_bool_attribute)(JNIEnv*, jint attribute, jboolean value);
  Unused long_attributes;
  jobject (*monitor_deadlocks)(JNIEnv*);
  Unused old_cpu_time;
  jobject (*flag_names)(JNIEnv*);
  jint (*flags)(JNIEnv*, jobjectArray names, VmFlag* results, jint capacity);
  Unused internal_thread_times;
  jboolean (*reset_statistic)(JNIEnv*, jvalue subject, jint statistic);
  void (*set_pool_sensor)(JNIEnv*, jobject pool, jint threshold_type, jobject sensor);
  jlong (*set_pool_threshold)(JNIEnv*, jobject pool, jint threshold_type, jlong bytes);
  jobject (*pool_usage_after_collection)(JNIEnv*, jobject pool);
  jint (*gc_attributes)(JNIEnv*, jobject manager, GcAttribute* results, jint capacity);
  void (*last_collection)(JNIEnv*, jobject manager, GcStat* result);
  jlong (*cpu_time_of_thread)(JNIEnv*, jlong id);  // this and the next also get a flag that asks for user time only
  void (*cpu_time_of_threads)(JNIEnv*, jlongArray ids, jlongArray results);
  jint (*dump_heap)(JNIEnv*, jstring path, jboolean live_only);
  jobject (*deadlocks)(JNIEnv*, jboolean monitors_only);
  void (*set_flag)(JNIEnv*, jstring name, jvalue value);
  jlong (*allocated_in_all)(JNIEnv*);
  jobject (*dump_threads)(JNIEnv*, jlongArray ids, jboolean with_monitors, jboolean with_synchronizers, jint max_depth);
  void (*enable_gc_notifications)(JNIEnv*, jobject manager, jboolean enable);
  Unused diagnostic_commands[5];
};
static_assert(sizeof(ManagementTable) == 40 * sizeof(void*));

void add_flag_management(ManagementTable& table);
void add_heap_dumping(ManagementTable& table);
void add_memory_management(ManagementTable& table);
void add_notifications(ManagementTable& table);
void add_thread_management(ManagementTable& table);

int64_t flag_count();
void reset_contention_times();

enum class MemoryPool : uint8_t { heap, classes };
MemoryPool pool_of(Object* bean);
HeapUse use_of(MemoryPool pool);
void reset_peak_usage(MemoryPool pool);
// A java.lang.management.MemoryUsage.
Object* new_usage(MemoryPool pool, HeapUse use);
// Each array has an element for each pool.
void fill_usages(const LastCollection& collection, const Handle& before, const Handle& after);

// What a GarbageCollectorMXBean stands for, and the reverse, once the program has asked for the beans.
gc::Collection kind_of_collector(Object* bean);
Object* collector_bean(gc::Collection kind);
std::string_view collector_name(gc::Collection kind);
int64_t collection_millis(gc::Collection kind);
constexpr jint kCollectorThreads = 1;

}  // namespace peep::vm
