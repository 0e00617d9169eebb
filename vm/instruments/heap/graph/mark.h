// `peep mark`. Address order is allocation order, so what was born after a mark is all that lies past one position.
#pragma once

#include <cstdint>
#include <optional>

#include "gc/ref.h"

namespace peep::vm {

// By default it lies before everything.
struct Mark {
  gc::Ref first_object = gc::Ref::null;
  uint64_t first_block = 0;  // off the heap
  int64_t nanos = 0;
};

const std::optional<Mark>& current_mark();
// Throws std::runtime_error if there is none.
const Mark& required_mark();

}  // namespace peep::vm
