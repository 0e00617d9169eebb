#pragma once

namespace peep::vm::explore {

// Carriers are scheduled as any other threads are. This keeps what belongs to a virtual thread with it as it moves
// between them, and tells of its stops.
void follow_virtual_threads();

}  // namespace peep::vm::explore
