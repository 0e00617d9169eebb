// The management table, with its plain attributes and the VM's flags.
#include "vm/jdk/management.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "vm/boot/options.h"
#include "vm/heap/arrays.h"
#include "vm/inspect/counters.h"
#include "vm/inspect/usage.h"
#include "vm/jni/table.h"
#include "vm/threads/environment.h"

namespace peep::vm {
namespace {

constexpr jint kVersion = 0x20030000;

// Own and other threads' CPU time, held monitors, held synchronizers, and allocation by thread.
constexpr uint32_t kOptionalFeatures = 0b1111'1000;

enum Attribute : jint {
  kClassesLoaded = 1,
  kClassesUnloaded = 2,
  kThreadsStarted = 3,
  kLiveThreads = 4,
  kPeakThreads = 5,
  kDaemonThreads = 6,
  kStartTime = 7,
  kCollectionTime = 9,
  kCollectionCount = 10,
  kUptime = 11,
  kVerboseGc = 21,
  kVerboseClass = 22,
  kMeasuresCpuTime = 24,
  kMeasuresAllocation = 25,
  kFlagCount = 104,
  kProcessId = 201,
  kGcAttributeCount = 401,
};

enum Statistic : jint { kPeakThreadCount = 801, kPeakPoolUsage = 805 };

struct Flag {
  std::string_view name;
  VmFlag::Type type;
  jlong value;
};

// Those of HotSpot's that libraries read in order to size objects and caches.
std::array<Flag, 6> known_flags() {
  jlong direct_bytes = 0;
  for (const auto& [name, value] : options().properties) {
    if (name == "sun.nio.MaxDirectMemorySize") direct_bytes = std::strtoll(value.c_str(), nullptr, 10);
  }
  return {{{"MaxDirectMemorySize", VmFlag::Type::number, direct_bytes},
           {"MaxHeapSize", VmFlag::Type::number, static_cast<jlong>(heap_figures().max_bytes)},
           {"ObjectAlignmentInBytes", VmFlag::Type::number, 8},
           {"ThreadStackSize", VmFlag::Type::number, static_cast<jlong>(options().thread_stack_bytes / gc::kKiB)},
           {"UseCompressedClassPointers", VmFlag::Type::boolean, 1},
           {"UseCompressedOops", VmFlag::Type::boolean, 1}}};
}

Object* flag_names() {
  return new_array_from(*string_class, known_flags(), [](const Flag& flag) { return new_string(flag.name); });
}

// Null asks for all.
jint read_flags(jobjectArray names, VmFlag* results, jint capacity) {
  const Handle wanted(names == nullptr ? flag_names() : from_jni(names));
  const auto flags = known_flags();
  jint found = 0;
  for (jint index = 0; index < std::min(capacity, wanted.array()->length); ++index) {
    Object* name = non_null(wanted.array()->at(index));
    const auto* flag = std::ranges::find(flags, string_text(name), &Flag::name);
    results[index].name = nullptr;
    if (flag == flags.end()) continue;
    results[index] = {to_local(name), {.j = flag->value}, flag->type, VmFlag::Origin::by_default};
    ++found;
  }
  return found;
}

// -1 for a figure that Peep does not keep.
jlong long_attribute(jobject manager, jint attribute) {
  switch (attribute) {
    case kClassesLoaded:
      return counters.classes_loaded;
    case kClassesUnloaded:
      return counters.classes_unloaded;
    case kThreadsStarted:
      return counters.threads_started;
    case kLiveThreads:
      return std::ssize(live_threads());
    case kPeakThreads:
      return counters.peak_threads;
    case kDaemonThreads:
      return std::ranges::count_if(live_threads(), &Thread::is_daemon);
    case kStartTime: {
      static const int64_t start_nanos = epoch_nanos() - uptime_nanos();
      return start_nanos / kNanosPerMilli;
    }
    case kCollectionTime:
      return collection_millis(from_jni(manager));
    case kCollectionCount:
      return collection_count(from_jni(manager));
    case kUptime:
      return uptime_nanos() / kNanosPerMilli;
    case kFlagCount:
      return std::ssize(known_flags());
    case kProcessId:
      return getpid();
    case kGcAttributeCount:
      return 1;
    default:
      return -1;
  }
}

bool* setting_for(jint attribute) {
  if (attribute == kVerboseGc) return &options().verbose_gc;
  return attribute == kVerboseClass ? &options().verbose_class : nullptr;
}

// Java code keeps its own record of whether threads are measured, and hides the figures when they are not.
jboolean bool_attribute(jint attribute) {
  const bool* setting = setting_for(attribute);
  return setting != nullptr ? *setting : attribute == kMeasuresCpuTime || attribute == kMeasuresAllocation;
}

jboolean set_bool_attribute(jint attribute, jboolean value) {
  if (bool* setting = setting_for(attribute)) *setting = value != 0;
  return value;
}

jboolean reset_statistic(jvalue subject, jint statistic) {
  if (statistic == kPeakThreadCount) counters.peak_threads = std::ssize(live_threads());
  if (statistic == kPeakPoolUsage) reset_peak_usage(from_jni(subject.l));
  return statistic == kPeakThreadCount || statistic == kPeakPoolUsage;
}

// Monitoring libraries subscribe as a matter of course, and would not start if this threw.
void enable_gc_notifications(jobject /*manager*/, jboolean enable) {
  static bool has_warned = false;
  if (enable && !std::exchange(has_warned, true)) fmt::print(stderr, "peep: GC notifications are not supported\n");
}

void refuse(std::string_view feature) {
  guarded([&] { raise(errors::kUnsupportedOperation, fmt::format("Peep does not support {}", feature)); });
}

void add_refusals(ManagementTable& table) {
  table.long_attributes = [](JNIEnv* /*env*/) { refuse("jmm_GetLongAttributes"); };
  table.old_cpu_time = [](JNIEnv* /*env*/) { refuse("jmm_GetThreadCpuTime"); };
  table.internal_thread_times = [](JNIEnv* /*env*/) { refuse("the CPU times of internal threads"); };
  table.set_pool_sensor = table.set_pool_threshold = [](JNIEnv* /*env*/) { refuse("memory thresholds"); };
  table.dump_heap = [](JNIEnv* /*env*/) { refuse("HotSpotDiagnosticMXBean.dumpHeap"); };
  table.set_flag = [](JNIEnv* /*env*/) { refuse("changing VM flags"); };
  std::ranges::fill(
      table.diagnostic_commands, +[](JNIEnv* /*env*/) { refuse("diagnostic commands"); });
}

ManagementTable make_table() {
  ManagementTable table{};
  table.version = [](JNIEnv* /*env*/) { return kVersion; };
  table.optional_support = [](JNIEnv* /*env*/, uint32_t* features) -> jint {
    *features = kOptionalFeatures;
    return JNI_OK;
  };
  fill<long_attribute>(table.long_attribute);
  fill<bool_attribute>(table.bool_attribute);
  fill<set_bool_attribute>(table.set_bool_attribute);
  fill<reset_statistic>(table.reset_statistic);
  fill<flag_names>(table.flag_names);
  fill<read_flags>(table.flags);
  fill<enable_gc_notifications>(table.enable_gc_notifications);
  add_memory_management(table);
  add_thread_management(table);
  add_refusals(table);
  return table;
}

}  // namespace

PEEP_EXPORT const void* JVM_GetManagement(jint version) {
  static const ManagementTable table = make_table();
  measures_threads = true;
  return version == kVersion ? &table : nullptr;
}

}  // namespace peep::vm
