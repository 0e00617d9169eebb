#include "stats/control/memory_command.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/census/class_choice.h"
#include "vm/instruments/heap/mm/contents.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/heap/mm/reports.h"
#include "vm/instruments/heap/native/resident.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr std::string_view kAreaContents[] = {"objects that a partial collection looks at",
                                              "objects that only a full collection frees",
                                              "class files, and the VM's records of them",
                                              "translated methods",
                                              "the live threads' Java stacks",
                                              "what Unsafe.allocateMemory holds"};

void report_instances(const std::vector<Class*>& classes, Answer& answer) {
  std::vector<uint8_t> is_wanted(class_id_limit());
  for (const Class* cls : classes) is_wanted[cls->id] = 1;
  answer.begin_table("instances", "Instances, oldest first", {"address", "bytes", "area", "class", "contents"});
  long_walk("listing instances", whole_heap(), [&](Object* object) {
    if (is_wanted[object->class_id] == 0) return;
    answer.add_row({Cell::address(reinterpret_cast<uintptr_t>(object)), size_of(object),
                    name_of(area_of(gc::ref_of(object))), object->cls().java_name(),
                    Cell::formatted(describe_contents(object, answer.as_json()))});
  });
}

}  // namespace

void report_config(Answer& answer) {
  using enum stats::MemoryCommand::Setting;
  const gc::Tuning& tuning = heap_tuning();
  const HeapFigures heap = heap_figures();
  const gc::Boundaries boundaries = heap_boundaries();
  answer.list("Settings and sizes (a percentage of 0 leaves the choice to the collector)",
              {{name_of(allowed_memory_percent), tuning.allowed_memory_percent},
               {name_of(collect_memory_percent), tuning.collect_memory_percent},
               {name_of(overhead_percent_exit), tuning.overhead_percent_exit},
               {"lock-count", tuning.lock_count},
               {"gc-stress", options().heap.stress_interval},
               {"initial-heap-bytes", initial_heap_bytes()},
               {"max-heap-bytes", heap.max_bytes},
               {"heap-bytes", heap.total_bytes},
               {"used-bytes", heap.total_bytes - heap.free_bytes},
               {"live-bytes", live_heap_bytes()},
               {"nursery-bytes", gc::bytes_between(boundaries.first_new, boundaries.nursery_end)},
               {"partial-collections", heap.collections.partial_count},
               {"full-collections", heap.collections.full_count}});
}

void report_areas(Answer& answer) {
  const ResidentMemory resident = resident_memory();
  size_t unsafe = 0, native = 0;
  for_each_block_resident([&](const OffHeapBlock& block, size_t bytes) {
    if (block.kind != events::OffHeap::mapping) (block.kind == events::OffHeap::library ? native : unsafe) += bytes;
  });
  // What was never touched must not hide the rest.
  const size_t listed = resident.heap + area_bytes(Area::metadata) + area_bytes(Area::code) + area_bytes(Area::stacks) +
                        unsafe + native + resident.mapped + resident.libraries;
  const auto beyond = [](size_t whole, size_t part) { return whole - std::min(whole, part); };
  answer.begin_table("areas", "Areas", {"name", "bytes", "holds"});
  for (size_t i = 0; i < std::size(stats::kAreaNames); ++i) {
    answer.add_row({stats::kAreaNames[i], area_bytes(static_cast<Area>(i)), kAreaContents[i]});
  }
  answer.add_row({name_of(events::OffHeap::library), native,
                  "what the JDK's native libraries hold for objects, as far as it is resident"});
  answer.add_row(
      {name_of(events::OffHeap::mapping), resident.mapped, "resident pages of the files that the program has mapped"});
  answer.add_row({"free", beyond(resident.heap, area_bytes(Area::young) + area_bytes(Area::old)),
                  "resident pages of the heap that have no object"});
  answer.add_row({"library", resident.libraries, "resident pages of native libraries, and of the JDK's classes"});
  answer.add_row({"other", beyond(resident.total, listed),
                  "the rest: the VM's tables, profiles, other native code, and what malloc keeps"});
  answer.say(std::to_string(resident.total) + " bytes are resident.", {{"resident_bytes", resident.total}});
}

void report_arrays(Answer& answer) {
  const Census census;
  answer.begin_table("arrays", "Arrays, uncollected garbage included",
                     {"count", "bytes", "elements", "longest", "class"});
  for (const auto [bytes, id] : census.ranking()) {
    const Class& cls = *class_table[id];
    if (!cls.is_array()) continue;
    answer.add_row({census[id].count, bytes, census[id].elements, census[id].longest, cls.java_name()});
  }
}

void report_objects(std::span<const std::string> class_names, Answer& answer) {
  const std::vector<Class*> classes = choose_classes(class_names);
  const Census census;
  answer.begin_table("objects", "Objects, uncollected garbage included", {"count", "bytes", "young", "old", "class"});
  for (const auto [bytes, id] : census.ranking()) {
    const Census::Share& share = census[id];
    answer.add_row({share.count, bytes, share.young, share.count - share.young, class_table[id]->java_name()});
  }
  if (!classes.empty()) report_instances(classes, answer);
}

}  // namespace peep::vm
