// What becomes of the objects that are passed to a method which runs no bytecode.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm::landmarks {

enum class NativeUse : uint8_t {
  none,       // or only what memory_call says of it
  allocates,  // its result, as `new` would
  clones,
  identity,  // it needs the object, but neither reads nor keeps it
  keeps,     // for all that is known
};
NativeUse use_by_native(const Method& method);

// For a Java method that Peep treats as native: the indices of the parameters whose contents it reads.
std::vector<size_t> parameters_read_by_intrinsic(std::string_view class_name, const NameAndType& method);
// Whether it also reads what its receiver holds, as a cipher does its key.
bool reads_state_of_receiver(std::string_view class_name, const NameAndType& method);

}  // namespace peep::vm::landmarks
