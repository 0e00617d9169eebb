#pragma once

#include <deque>
#include <vector>

#include "gc/options.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

// References held from outside the heap, each at a fixed address and never reassigned.
// A partial collection sees only those that may be young.
class RootTable {
 public:
  Ref* add(Object* object);
  void remove(Ref* slot);

  template <class Visit>
  void for_each(gc::Collection kind, Visit&& visit) {
    if (kind == gc::Collection::full) {
      for (Entry& entry : entries_) visit(&entry.ref);
    } else {
      for (Entry* entry : young_) visit(&entry->ref);
    }
  }
  void forget_old(Ref first_young);

 private:
  struct Entry {
    Ref ref = Ref::null;
    bool listed_young = false;
  };

  std::deque<Entry> entries_;
  std::vector<Entry*> free_;
  std::vector<Entry*> young_;
};

// The VM's own.
RootTable& strong_roots();
RootTable& jni_global_roots();
// A collection nulls these slots when their objects die.
RootTable& weak_roots();

}  // namespace peep::vm
