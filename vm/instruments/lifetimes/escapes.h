// How far each object gets from the call that made it, and whether a JIT could do without it. docs/lifetimes.md has
// the rules, which follow from the class files alone and so are the same whatever Peep has inlined.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/instruments/lifetimes/shadow.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm::lifetimes {

// The limits of HotSpot's C2: FreqInlineSize and EliminateAllocationArraySizeLimit.
constexpr size_t kMostInlinedBytes = 325;
constexpr uint8_t kMostRemovedElements = 64;

// For the youngest object, which the running thread has made in this row of the allocation profile.
void note_origin(Object* object, uint32_t row);

// Native code reads what an object holds too: a string's text, a file's path, a cipher's key.
void read_within(Ref object, int levels);

// Gives the flags to the object and to all that it leads to.
void spread(Ref object, Flags flags);

// What a value that is not null gets by being stored in the holder. A JIT takes no list or tree apart.
[[gnu::always_inline]] inline Flags flags_by_store(Ref holder, Ref value) {
  return (flags_of(holder) & kGlobal) | (object_at(holder)->class_id == object_at(value)->class_id ? kPinned : 0);
}

// Whether it is news that a call at this depth reaches the object.
[[gnu::always_inline]] inline bool rises_to(Ref object, uint32_t depth) {
  return (flags_of(object) & kLeftCalls) == 0 && depth < cell_of(object).depth;
}

// Whether note_link has anything to do.
[[gnu::always_inline]] inline bool is_new_link(Ref holder, Ref value) {
  return (flags_of(value) & kGlobal) != kGlobal &&
         ((flags_by_store(holder, value) & ~flags_of(value)) != 0 || rises_to(value, cell_of(holder).depth));
}
// The holder comes to refer to the value, which is not null.
void note_link(Ref holder, Ref value);

// Each comes before the store. The copy's arguments may be bad.
void note_store(Ref holder, const Ref* slot, Ref value);
void note_copy(Object* source, int32_t from, Object* target, int32_t to, int32_t count);
// The innermost frame returns the value, from within so many inlined methods that are in focus. The flags are kPinned
// if the method is too long to inline, and kLeftCalls if it is in focus.
void note_return(Ref value, Flags flags, uint32_t inlined_depth);

void watch_escapes();

}  // namespace peep::vm::lifetimes
