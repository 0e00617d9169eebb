#pragma once

#include "vm/runtime/objects/object.h"

namespace peep::vm {

// For the native method that would map another VM's counters.
Object* refuse_perf_attach();

}  // namespace peep::vm
