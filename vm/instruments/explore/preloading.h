#pragma once

namespace peep::vm::explore {

// Does once, before the fork, the loading and linking that every run would otherwise repeat. It runs none of the
// program's code, and a replay does exactly the same.
void preload();

}  // namespace peep::vm::explore
