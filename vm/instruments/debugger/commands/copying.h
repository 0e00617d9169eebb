// A value that an evaluation has made exists only in the scratch copy. To be stored in the VM itself it is made again
// there, with all else of the scratch copy's that it leads to. No Java code runs for that.
#pragma once

#include <optional>
#include <string>

#include "vm/instruments/debugger/wire/protocol.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm::debugger {

// In the scratch copy. Empty if they are too many, or one is a thread, a reference, or of a class that only it has.
std::string describe_objects(Id first);

// The session's way to that.
inline std::optional<std::string> (*ask_for_description)(Id first) = nullptr;

// No object moves. Throws a Refusal.
Object* copy_from_scratch(Id id);

}  // namespace peep::vm::debugger
