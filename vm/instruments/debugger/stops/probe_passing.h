#pragma once

#include "vm/instruments/debugger/stops/probe_instructions.h"

namespace peep::vm::debugger {

// Announces all that happens at the probe, at which the running thread stands.
void announce_probe(const Probe& probe, const Body& body, bool is_failure);

// For events::static_quickened.
void announce_quickened_access(const Field& field, const Slot* stored);

}  // namespace peep::vm::debugger
