// The management table, with its plain attributes.
#include "vm/jdk/common/management/management.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/thread_usage.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

// Memory thresholds, contention timing, own and other threads' CPU time, held monitors, held synchronizers, and
// allocation by thread.
constexpr uint32_t kOptionalFeatures = 0b1111'1101;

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
  kTimesContention = 23,
  kMeasuresCpuTime = 24,
  kMeasuresAllocation = 25,
  kFlagCount = 104,
  kProcessId = 201,
  kGcAttributeCount = 401,
};

enum Statistic : jint { kPeakThreadCount = 801, kContentionTimes = 803, kPeakPoolUsage = 805 };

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
      return collection_millis(kind_of_collector(from_jni(manager)));
    case kCollectionCount:
      return last_collection(kind_of_collector(from_jni(manager))).number;
    case kUptime:
      return uptime_nanos() / kNanosPerMilli;
    case kFlagCount:
      return flag_count();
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
  if (attribute == kTimesContention) return times_contention();
  const bool* setting = setting_for(attribute);
  return setting != nullptr ? *setting : attribute == kMeasuresCpuTime || attribute == kMeasuresAllocation;
}

jboolean set_bool_attribute(jint attribute, jboolean value) {
  if (attribute == kTimesContention) time_contention(value != 0);
  if (bool* setting = setting_for(attribute)) *setting = value != 0;
  return value;
}

jboolean reset_statistic(jvalue subject, jint statistic) {
  if (statistic == kPeakThreadCount) counters.peak_threads = std::ssize(live_threads());
  if (statistic == kContentionTimes) reset_contention_times();  // the class library asks only for all threads
  if (statistic == kPeakPoolUsage) reset_peak_usage(pool_of(from_jni(subject.l)));
  return statistic == kPeakThreadCount || statistic == kContentionTimes || statistic == kPeakPoolUsage;
}

void refuse(std::string_view feature) {
  guarded([&] { raise(errors::kUnsupportedOperation, fmt::format("Peep does not support {}", feature)); });
}

void add_refusals(ManagementTable& table) {
  table.long_attributes = [](JNIEnv* /*env*/) { refuse("jmm_GetLongAttributes"); };
  table.old_cpu_time = [](JNIEnv* /*env*/) { refuse("jmm_GetThreadCpuTime"); };
  table.internal_thread_times = [](JNIEnv* /*env*/) { refuse("the CPU times of internal threads"); };
  std::ranges::fill(
      table.diagnostic_commands, +[](JNIEnv* /*env*/) { refuse("diagnostic commands"); });
}

ManagementTable make_table() {
  ManagementTable table{};
  table.version = [](JNIEnv* /*env*/) { return release->facts.management_version; };
  table.optional_support = [](JNIEnv* /*env*/, uint32_t* features) -> jint {
    *features = kOptionalFeatures;
    return JNI_OK;
  };
  fill<long_attribute>(table.long_attribute);
  fill<bool_attribute>(table.bool_attribute);
  fill<set_bool_attribute>(table.set_bool_attribute);
  fill<reset_statistic>(table.reset_statistic);
  add_flag_management(table);
  add_heap_dumping(table);
  add_memory_management(table);
  add_notifications(table);
  add_thread_management(table);
  add_refusals(table);
  return table;
}

// Version 4 has `allocated_in_all` before `allocated_by_thread`, so all that follows is one slot later.
std::vector<void*> slots_for(jint version) {
  constexpr jint kVersion4 = 0x20040000;
  const auto table = std::bit_cast<std::array<void*, sizeof(ManagementTable) / sizeof(void*)>>(make_table());
  std::vector<void*> slots(table.begin(), table.end());
  if (version == kVersion4) {
    slots.insert(slots.begin() + offsetof(ManagementTable, allocated_by_thread) / sizeof(void*),
                 table[offsetof(ManagementTable, allocated_in_all) / sizeof(void*)]);
  }
  return slots;
}

}  // namespace

PEEP_EXPORT const void* JVM_GetManagement(jint version) {
  static const std::vector<void*> slots = slots_for(release->facts.management_version);
  start_measuring_threads();
  return version == release->facts.management_version ? slots.data() : nullptr;
}

}  // namespace peep::vm
