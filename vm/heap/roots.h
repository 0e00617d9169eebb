// Every reference into the heap from outside it.
#pragma once

#include <span>

#include "gc/options.h"
#include "vm/heap/object.h"

namespace peep::vm {

struct Thread;

// The strong roots for a collection that is beginning. Each result here is good until the next call.
std::span<Ref* const> gather_roots(gc::Collection kind);
// Those of the classes and loaders that are found alive because this object is.
std::span<Ref* const> gather_attached_roots(Object* object);
// Every strong root, with no effect on marks.
std::span<Ref* const> gather_all_roots();

// After a collection: roots that hold only old objects drop out of partial ones.
void forget_old_roots(Ref first_young);

// A thread's roots can change only while it runs, or before it starts.
void note_young_roots(Thread& thread);
void forget_thread_roots(Thread& thread);

}  // namespace peep::vm
