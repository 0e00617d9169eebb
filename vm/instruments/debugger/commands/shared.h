// What several files of commands share.
#pragma once

#include <string>
#include <vector>

#include "stats/plumbing/utf8.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/instruments/debugger/wire/packets.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm::debugger {

inline std::string modified_utf8(std::string_view text) {
  return stats::encode_modified_utf8(stats::decode_utf8(text));
}

// Those that a debugger knows of: the linked ones, and arrays.
template <class IsWanted>
std::vector<const Class*> prepared_classes(IsWanted is_wanted) {
  std::vector<const Class*> classes;
  for_each_class([&](Class& cls) {
    const bool is_prepared = cls.is_array() || (!cls.is_primitive() && cls.state >= Class::State::linked);
    if (is_prepared && is_wanted(cls)) classes.push_back(&cls);
  });
  return classes;
}

// Of the class or of a member of it. Empty if it has none.
std::string_view generic_signature(const Class& cls, const Attributes& attributes);

// The object may be null for a static field. Throws a Refusal if it has no such field.
std::byte* address_of(Object* object, const Field& field);

struct ArrayPart {
  Array* array;
  Type type;
  size_t first, count;

  std::byte* element(size_t index) const { return array->data(size_of(type)) + (first + index) * size_of(type); }
};
// An array, a first index and a count.
ArrayPart read_array_part(Reader& in);

// A thread, and one of its frames.
class ChosenCall {
 public:
  explicit ChosenCall(Reader& in);

  const Actor* const actor;
  const Calls calls;
  const Call& call;
};

}  // namespace peep::vm::debugger
