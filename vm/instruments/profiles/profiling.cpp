#include "vm/instruments/profiles/profiling.h"

#include <algorithm>
#include <stdexcept>

#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/births.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/lines.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/instruments/profiles/regions.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/instruments/profiles/throws.h"
#include "vm/instruments/profiles/time.h"
#include "vm/instruments/profiles/views.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

void forget_classes(std::span<Class* const> classes) {
  forget_sites();
  for (const Class* cls : classes) {
    forget_methods_of(*cls);
    forget_collected(*cls);
  }
}

}  // namespace

void choose_profiles() {
  const std::pair<std::string_view, bool&> kinds[] = {
      {"alloc", profiling.allocations}, {"lifetimes", profiling.lifetimes}, {"bytecodes", profiling.bytecodes},
      {"throws", profiling.throws},     {"locks", profiling.locks},         {"time", profiling.time}};
  for (const std::string& name : options().peep.profile) {
    const auto* kind = std::ranges::find_if(kinds, [&](const auto& each) { return each.first == name; });
    if (kind == std::end(kinds)) {
      throw std::runtime_error("there is no profile '" + name +
                               "': choose from alloc, lifetimes, bytecodes, throws, locks and time");
    }
    kind->second = true;
  }
  profiling.allocations |= profiling.lifetimes;
  for (const std::string& pattern : options().peep.only) add_focus_entry(entry_from_option(pattern, true));
  for (const std::string& pattern : options().peep.skip) add_focus_entry(entry_from_option(pattern, false));
  if (profiling.bytecodes) watch_bytecodes();
}

void start_profiles() {
  // The live views can come to need these at any time.
  events::classes_unloading.listen(forget_classes);
  events::class_redefined.listen(forget_lines_of);
  events::code_discarded.listen(retire_code);
  if (profiling.allocations) watch_survival();
  if (profiling.throws) watch_throws();
  if (profiling.locks) watch_locks();
  if (profiling.time) watch_time(true);
  if (!options().peep.trace_alloc.empty()) start_trace(options().peep.trace_alloc, /*may_replace=*/true);
}

}  // namespace peep::vm
