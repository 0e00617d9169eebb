// A value that an evaluation has made exists only in the scratch copy. To be stored in the VM itself it is made again
// there, with all else of the scratch copy's that it leads to. No Java code runs for that.
#pragma once

#include <optional>
#include <string>

#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/wire/packets.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm::debugger {

// These two are for the scratch copy. The first is empty if they are too many, or one is more than plain data.
std::string describe_objects(Id first);
void note_copies(Reader& in);

// The session's way to those.
inline std::optional<std::string> (*order_scratch)(Order order, std::string_view bytes) = nullptr;

// Null for 0. Makes the object if the VM itself lacks it, and no other moves. Throws a Refusal.
Object* object_to_store(Id id);

}  // namespace peep::vm::debugger
