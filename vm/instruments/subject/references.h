// Following references from object to object, within one part of a program.
#pragma once

#include <functional>
#include <unordered_set>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Null is left out.
void for_each_referent(Object* object, const std::function<void(Object*)>& visit);

// A class, a loader or a thread.
bool leads_everywhere(Object* object);

// What JLS 17.5 shows to any thread that sees an object: all that its final fields lead to. It lasts until objects
// move.
class BehindFinals {
 public:
  // Leaves out what it has visited before. Returns false if it gives up, at `most` objects in all.
  bool visit_from(Object* object, const std::function<void(Object*)>& visit, size_t most = SIZE_MAX);

 private:
  std::unordered_set<Object*> seen_;
};

}  // namespace peep::vm
