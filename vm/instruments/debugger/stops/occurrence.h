// The things that a debugger can be told of, and the moments of a run.
#pragma once

#include <cstdint>

#include "vm/instruments/debugger/wire/protocol.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::debugger {

// Something that the running thread does. Objects may move while it is being handled.
struct Occurrence {
  enum class Kind : uint8_t {
    // These five are at a place in the code, and the first four are a probe's.
    entry,    // of a method whose first bytecode is a loop's too
    arrival,  // at a bytecode
    access,   // of a field, by that bytecode
    exit,
    throw_,
    class_linked,
    failure,
    virtual_thread_start,
    // From here on the thread is in no state to run other Java code.
    thread_start,
    thread_end,
    slice_start,
    idleness,
    native_return,
    program_start,
    program_end,
  };

  Kind kind;
  Position at{};
  bool is_entry = false;  // of an arrival
  bool is_store = false;
  const Field* field = nullptr;
  const Class* cls = nullptr;
  Handle object{};  // whose field it is, or the exception

  // What is stored or returned.
  Type type = Type::none;
  Slot primitive{};
  Handle reference{};

  bool is_located() const { return kind <= Kind::throw_; }
  bool can_run_java() const { return kind <= Kind::virtual_thread_start; }
  Slot value() const { return type == Type::reference ? Slot::of(reference.get()) : primitive; }
};

// Backward branches and calls so far. It never goes down from one occurrence to the next, and no translation changes
// it.
int64_t ticks();
inline uint64_t collections_ended = 0;

// Names an occurrence in any copy of the run. With no backward branch or counted call in between, no stack comes to the
// same place twice, so nothing need be counted for the debugger's sake.
struct Moment {
  static Moment of(const Occurrence& occurrence);
  bool is_that_of(const Occurrence& occurrence) const;
  bool operator==(const Moment&) const = default;

  Occurrence::Kind kind{};
  uint16_t bci = 0;  // with the method, if it is a probe's
  Id method = 0;
  uint64_t slice = 0;
  int64_t tick = 0;
  uint64_t collections = 0;
  uint64_t allocated = 0;  // so that a copy that has gone astray never matches
  uint64_t stack_hash = 0;
};

// Null while nobody wants to know.
inline void (*on_occurrence)(const Occurrence&) = nullptr;
void announce(const Occurrence& occurrence);

// Of the running thread, or 0 if it has no Java object.
Id running_thread_id();

}  // namespace peep::vm::debugger
