#pragma once

namespace peep::vm::suite {

// Makes the hashes that a test sees, and the work of getting them, independent of what else has been hashed. Comes
// before the first object.
void isolate_hashes();

}  // namespace peep::vm::suite
