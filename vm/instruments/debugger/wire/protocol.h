// The numbers of the Java Debug Wire Protocol, as far as Peep uses them.
#pragma once

#include <cstdint>

namespace peep::vm::debugger {

// Of an object, a type, a member or a frame. 0 is null.
using Id = uint64_t;

enum class Error : uint16_t {
  none = 0,
  invalid_thread = 10,
  invalid_thread_group = 11,
  thread_not_suspended = 13,
  invalid_object = 20,
  invalid_class = 21,
  invalid_method = 23,
  invalid_location = 24,
  invalid_field = 25,
  invalid_frame = 30,
  opaque_frame = 32,
  type_mismatch = 34,
  invalid_slot = 35,
  invalid_module = 42,
  not_implemented = 99,
  absent_information = 101,
  invalid_event_type = 102,
  illegal_argument = 103,
  out_of_memory = 110,
  access_denied = 111,
  internal = 113,
  invalid_tag = 500,
  invalid_index = 503,
  invalid_length = 504,
  invalid_string = 506,
  invalid_class_loader = 507,
  invalid_array = 508,
  native_method = 511,
  invalid_count = 512,
  // Peep's own, and never sent: only the scratch copy of the VM can answer.
  needs_scratch = UINT16_MAX,
};

// Ends a command, whose reply is then this error.
struct Refusal {
  Error error;
};

inline void require(bool condition, Error otherwise) {
  if (!condition) throw Refusal{otherwise};
}

enum class CommandSet : uint8_t {
  virtual_machine = 1,
  reference_type = 2,
  class_type = 3,
  array_type = 4,
  interface_type = 5,
  method = 6,
  object = 9,
  string = 10,
  thread = 11,
  thread_group = 12,
  array = 13,
  class_loader = 14,
  event_request = 15,
  frame = 16,
  class_object = 17,
  module = 18,
  event = 64,
};

enum class EventKind : uint8_t {
  step = 1,
  breakpoint = 2,
  exception = 4,
  thread_start = 6,
  thread_death = 7,
  class_prepare = 8,
  class_unload = 9,
  field_access = 20,
  field_modification = 21,
  method_entry = 40,
  method_exit = 41,
  method_exit_with_value = 42,
  first_of_monitors = 43,
  last_of_monitors = 46,
  vm_start = 90,
  vm_death = 99,
};

enum class Policy : uint8_t { suspends_none, suspends_thread, suspends_all };

}  // namespace peep::vm::debugger
