// The synchronizers that record no owner: Semaphore, CountDownLatch and StampedLock. Nothing here loads a class.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/runtime/classes/class.h"

namespace peep::vm::landmarks {

enum class Gate : uint8_t { none, semaphore, latch, stamped };
// For the object on which a thread parks.
Gate gate_of(const Class& cls);

// Of a semaphore's or a latch's synchronizer. The first two take a number of permits, and the first has succeeded
// unless its result is negative. The last returns how many it took.
bool tries_gate(const Method& method);
bool releases_permits(const Method& method);
bool drains_permits(const Method& method);

// Who holds a StampedLock changes only in this method, and by stores to the fields of that class.
bool swaps_stamped_state(const Method& method);
bool is_stamped_lock(std::string_view class_name);
struct StampedHolders {
  int32_t writers, readers;
};
StampedHolders stamped_holders(Object* lock);
// As is_queueing_method.
bool queues_to_write_stamped(const Method& method);
bool queues_to_read_stamped(const Method& method);

}  // namespace peep::vm::landmarks
