// How long ago each class's code last showed a sign of running.
//
// Calls are not timed, so the signs are those that cost nothing: a frame on any stack now, a frame near the top of the
// running thread's stack at a collection, and warm-up counts or translations that have changed since the last look.
#pragma once

#include <cstdint>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

struct CodeAge {
  Class* cls;
  uint64_t age_millis;  // it has run at least this recently
  uint64_t calls;       // of its methods, until each was optimised
  uint32_t translated_methods;
  uint32_t optimised_methods;  // these count nothing, so the class may have run much more recently
  bool is_on_a_stack;
};

// Takes a look. Returns the classes that have translated code, the coldest first.
std::vector<CodeAge> code_ages();

// So that the next look does not take the change for a sign of life.
void note_code_dropped(const Class& cls);

// Has each collection look at what is running.
void watch_code_ages();

}  // namespace peep::vm
