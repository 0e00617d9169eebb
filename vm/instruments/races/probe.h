// The instruction that stands before each access, or after one of a static field.
#pragma once

#include "interp/instructions/layouts.h"
#include "vm/instruments/races/clocks.h"
#include "vm/instruments/races/traces.h"

namespace peep::vm::races {

struct Probe : Instruction {
  enum class Kind : uint8_t {
    field,             // of the object in b, at offset c; or until it is resolved, at pool index c
    static_field,      // with c as its static_index, or likewise
    element,           // of the array in b, at the index in a
    constant_element,  // at index c
    unsafe,            // at the base in b and the offset in a, expecting what is in c if it compares
    fence,
    copy,        // from the array in b and the index in a; see `more`
    fill,        // of the array in b
    fill_range,  // from the index in a to that in c
    clone,
    virtual_clone,  // which may run an override
    class_use,
    class_result,  // whose mirror is in b
    optimistic_read,
    validation,
    virtual_turn,
    observed_static,  // these two are for an Observer: before a static field's access, and after any
    observed_result,
  };
  enum class Role : uint8_t {
    unresolved,
    none,
    plain,
    ordering,  // a volatile field, or a reference of lock-free code
  };

  SiteId site;  // once it has been needed
  uint16_t bci;
  uint8_t scope;
  Kind kind;
  Role role;
  Type type;
  bool is_write : 1;
  bool compares : 1;
  bool orders_in_linkage : 1;
  bool uses_class : 1;  // whose initialisation it must acquire
  Mode mode;
  ThreadId last_user;  // to have done that
  union {
    const Field* field;
    const Class* cls;
    std::array<uint16_t, 3> more;  // a copy's target, its index and the count
  };
};

// What it is for an access in this method to be probed.
Probe::Role role_of_field(const Method& method, const Field& field);
Probe::Role role_of_element(const Method& method, Type type);
void take_field(Probe& probe, const Method& method, const Field& field);

// For the running thread, whose state is saved.
void run_probe(Probe& probe);
// A shortcut for a plain access to the heap, once threads are followed and if there is no observer.
void run_plain_probe(Probe& probe, Object* object, std::byte* address);

Handler handler_for(const Probe& probe);
// Has probes put into all code that is translated from now on.
void add_probes();

}  // namespace peep::vm::races
