// The VM's part in java.lang.ref.
#pragma once

#include "vm/runtime/library/objects.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

// Adds a reference that the collector has cleared to the list for the Reference Handler thread.
void add_pending_reference(Object* reference);
// Marks that thread as blocked until the list has something on it.
void await_pending_references();

// Whether its referent has yet to be handed to the finalizer.
bool is_active(Object* final_reference);

// SoftReference's policy: a referent may stay unused for a second per free megabyte.
bool should_clear_soft_reference(Object* reference, size_t free_bytes);
void advance_soft_reference_clock();

// The head of that list: a root.
Ref* pending_references();

}  // namespace peep::vm
