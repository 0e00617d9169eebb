// The orders that the VM and its replicas carry out alike, and a replica's life.
#pragma once

#include <string>

#include "vm/instruments/debugger/history/replica.h"
#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/debugger/wire/packets.h"

namespace peep::vm::debugger {

// At which this process stands still. Null while it runs.
inline const Occurrence* standing_at = nullptr;

// For any order but to fork or to replay. Returns the answer.
std::string carry_out(Order order, std::string_view bytes);

std::string pack_command(const Packet& packet);
Reply unpack_reply(std::string_view answer);

// Obeys orders. Returns only once this process is to replay, from `standing_at`.
void stand_as_replica();

}  // namespace peep::vm::debugger
