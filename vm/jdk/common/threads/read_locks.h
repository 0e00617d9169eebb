// Who holds a ReentrantReadWriteLock for reading. The lock keeps no list, so this is read from the counts that it keeps
// for each thread. A lock here is its synchronizer. Nothing loads a class.
#pragma once

#include <vector>

#include "vm/runtime/threads/actor.h"

namespace peep::vm {

// It may be null.
bool is_read_write_lock(Object* object);

bool holds_read_lock(Object* lock, const Actor& actor);
// In the order of their starting.
std::vector<const Actor*> readers_of(Object* lock);

// These two are for a thread in the lock's queue.
bool waits_to_write(Object* lock, const Actor& waiter);
// If no writer has the lock: the readers for a writer, and for a reader the nearest writer ahead of it.
std::vector<const Actor*> rivals_at(Object* lock, const Actor& waiter);

}  // namespace peep::vm
