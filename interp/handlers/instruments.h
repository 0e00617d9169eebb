// The instructions that the translator emits only for a profile.
#pragma once

#include "interp/instruction.h"

namespace peep::vm {

enum class Instrument : uint8_t { count_entry, count_stretch, count_lumped, monitor_enter, monitor_exit, lock_probe };

namespace select {
Handler instrument(Instrument instrument);
}

}  // namespace peep::vm
