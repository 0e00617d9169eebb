// The natives of peep.Heap.
#pragma once

namespace peep::vm {

// An assertion comes after its object's birth, so births are recorded from when a class that could make one is loaded.
void await_heap_assertions();

}  // namespace peep::vm
