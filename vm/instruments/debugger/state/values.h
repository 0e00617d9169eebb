// Values, types and locations, as they are on the wire.
#pragma once

#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/wire/packets.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::debugger {

// An object with its tag, which says whether it is a string, a thread and so on.
void write_object(Writer& out, Object* object);
// A primitive's bytes alone.
void write_untagged(Writer& out, Type type, Slot value);
void write_value(Writer& out, Type type, Slot value);
void write_unavailable(Writer& out);

// A value that has been read. A reference is still its id, so nothing can make it stale.
struct GivenValue {
  Type type;
  uint64_t bits;
};
Type type_with_tag(uint8_t tag);
GivenValue read_untagged(Reader& in, Type type);
GivenValue read_value(Reader& in);

// With its tag.
void write_type(Writer& out, const Class& cls);
int32_t status_of(const Class& cls);

// Its method's id is 0 if the method has been redefined since.
void write_location(Writer& out, Position position);
void write_no_location(Writer& out);

// Goes by names, since to find the descriptor's class could load it.
bool is_assignable(const Class& cls, std::string_view descriptor);

}  // namespace peep::vm::debugger
