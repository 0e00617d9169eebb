// Throws by place, class and handler.
#pragma once

#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/places.h"

namespace peep::vm {

struct ThrowKey {
  PlaceId place;
  NameId cls;
  MethodId catcher = kNoMethod;
  LineId catch_line = -1;
  bool operator==(const ThrowKey&) const = default;
};
using ThrowRows = Numbering<ThrowKey, uint64_t>;

void watch_throws();

}  // namespace peep::vm
