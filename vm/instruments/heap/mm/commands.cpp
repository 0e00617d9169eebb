// The `mm` request. It runs between time slices, when every thread's state is saved, and so may collect.
#include <fmt/core.h>
#include <malloc.h>

#include <stdexcept>
#include <utility>

#include "stats/control/memory_command.h"
#include "stats/plumbing/numbers.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/heap/mm/page_map.h"
#include "vm/instruments/heap/mm/reports.h"
#include "vm/instruments/heap/mm/swap_out.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

using stats::counted;
using stats::MemoryCommand;

void collect_and_report(gc::Collection kind, Answer& answer) {
  const CollectionOnPurpose collection;
  collect(kind);
  const HeapFigures heap = heap_figures();
  const size_t used = heap.total_bytes - heap.free_bytes;
  answer.say(fmt::format("A {} collection freed {} bytes in {:.3f} ms; {} of {} bytes are in use.",
                         kind == gc::Collection::full ? "full" : "partial", heap.collections.bytes_last_freed,
                         static_cast<double>(heap.collections.last_nanos) / 1e6, used, heap.total_bytes),
             {{"freed_bytes", heap.collections.bytes_last_freed},
              {"nanos", heap.collections.last_nanos},
              {"used_bytes", used},
              {"heap_bytes", heap.total_bytes}});
}

// Only a full collection can tell that an old string is dead, and each one ends by dropping the dead.
void collect_strings(Answer& answer) {
  const size_t before = interned_string_count();
  collect_and_report(gc::Collection::full, answer);
  const size_t left = interned_string_count();
  answer.say(fmt::format("Dropped {}, leaving {}.", counted(before - left, "dead interned string"), left),
             {{"dropped_strings", before - left}, {"interned_strings", left}});
}

void collect_classes(Answer& answer) {
  std::vector<std::string> names(class_id_limit());
  for_each_class([&](const Class& cls) {
    if (!cls.is_array()) names[cls.id] = cls.java_name();
  });
  collect_and_report(gc::Collection::full, answer);
  for_each_class([&](const Class& cls) { names[cls.id].clear(); });
  std::erase(names, "");
  answer.say(fmt::format("Unloaded {}.", counted(names.size(), "class")), {});
  if (names.empty() && !answer.as_json()) return;
  answer.begin_table("unloaded", "Unloaded classes", {"class"});
  for (const std::string& name : names) answer.add_row({name});
}

void run_collection(MemoryCommand::Collection collection, Answer& answer) {
  switch (collection) {
    case MemoryCommand::Collection::partial:
      return collect_and_report(gc::Collection::partial, answer);
    case MemoryCommand::Collection::full:
      return collect_and_report(gc::Collection::full, answer);
    case MemoryCommand::Collection::strings:
      return collect_strings(answer);
    case MemoryCommand::Collection::classes:
      return collect_classes(answer);
  }
}

void run_check(Answer& answer) {
  check_heap();
  const HeapFigures heap = heap_figures();
  const size_t used = heap.total_bytes - heap.free_bytes;
  answer.say(fmt::format("The heap is OK: checked the roots, and the headers, references and cards of {} bytes.", used),
             {{"ok", true}, {"checked_bytes", used}});
}

void run_trim(Answer& answer) {
  const size_t returned = trim_heap();
  malloc_trim(0);  // what unloaded classes and dropped code have left
  const size_t after = heap_figures().total_bytes;
  answer.say(fmt::format("Returned {} bytes to the system; the heap has {} bytes.", returned, after),
             {{"returned_bytes", returned}, {"heap_bytes", after}});
}

void run_set(MemoryCommand::Setting setting, uint32_t percent, Answer& answer) {
  constexpr uint32_t gc::Tuning::*kFields[] = {&gc::Tuning::allowed_memory_percent, &gc::Tuning::collect_memory_percent,
                                               &gc::Tuning::overhead_percent_exit};
  gc::Tuning tuning = heap_tuning();
  const uint32_t before = std::exchange(tuning.*kFields[static_cast<size_t>(setting)], percent);
  tune_heap(tuning);
  answer.say(fmt::format("{} is {}; it was {}.", name_of(setting), percent, before), {{name_of(setting), percent}});
}

void change_lock_count(int change, Answer& answer) {
  gc::Tuning tuning = heap_tuning();
  if (change < 0 && tuning.lock_count == 0) throw std::runtime_error("the heap is not locked");
  tuning.lock_count += change;
  tune_heap(tuning);
  answer.say(fmt::format("The lock count is {}: the heap {}.", tuning.lock_count,
                         tuning.lock_count != 0 ? "grows instead of collecting" : "collects as usual"),
             {{"lock-count", tuning.lock_count}});
}

void run_info(MemoryCommand::Info info, std::span<const std::string> names, Answer& answer) {
  using enum MemoryCommand::Info;
  const auto wants = [&](MemoryCommand::Info kind) { return info == kind || info == all; };
  if (wants(config)) report_config(answer);
  if (wants(areas)) report_areas(answer);
  if (wants(map)) report_map(answer);
  if (wants(objects)) report_objects(names, answer);
  if (wants(arrays)) report_arrays(answer);
  if (wants(classes)) report_classes(answer);
  if (wants(layouts)) report_layouts(names, answer);
  if (wants(modules)) report_modules(answer);
  if (wants(module_ages)) report_module_ages(answer);
  if (wants(refs)) report_references(names, answer);
}

void run_command(const MemoryCommand& command, Answer& answer) {
  using enum MemoryCommand::Verb;
  switch (command.verb) {
    case collect:
      return run_collection(command.collection, answer);
    case check:
      return run_check(answer);
    case trim:
      return run_trim(answer);
    case swap_out:
      return vm::swap_out(command.names.front(), answer);
    case set:
      return run_set(command.setting, command.percent, answer);
    case lock:
      return change_lock_count(1, answer);
    case unlock:
      return change_lock_count(-1, answer);
    case info:
      return run_info(command.info, command.names, answer);
  }
}

const RequestKind kMemoryRequest("mm", [](const stats::Request& request, std::string& reply) {
  const auto words = std::span(request.words).subspan(1);
  const MemoryCommand command = MemoryCommand::parse(words);
  Answer answer(reply, request.as_json);
  run_command(command, answer);
  answer.finish();
  if (command.verb == MemoryCommand::Verb::check || command.verb == MemoryCommand::Verb::info) return;

  std::string line;
  for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(word);
  note_disturbance(line);
  publish_counters();
});

}  // namespace
}  // namespace peep::vm
