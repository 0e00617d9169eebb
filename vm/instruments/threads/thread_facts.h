// What a dump says of one thread: its state, its calls, and what it holds and awaits.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vm/runtime/threads/continuation.h"

namespace peep::vm {

struct StateName {
  std::string_view state;  // a java.lang.Thread.State
  std::string_view detail;
};
StateName name_state(const Actor& thread);

// Its own, innermost first.
std::vector<Position> calls_in_dump(const Actor& thread);

// What keeps a mounted virtual thread on its carrier; none for any other thread.
Pin pin_in_dump(const Actor& thread);

// What a thread can hold or wait for: an object's monitor, a synchronizer, or the initialisation of a class.
struct Claim {
  enum class Kind : uint8_t { monitor, notification, synchronizer, initialization, read_lock };
  Kind kind;
  Object* object = nullptr;
  const Class* cls = nullptr;

  explicit operator bool() const { return object != nullptr || cls != nullptr; }
};
using Holdings = std::unordered_map<const Actor*, std::vector<Claim>>;

// Only a synchronizer knows its owner, so finding those takes a walk of the heap.
Holdings find_holdings(bool with_synchronizers);
Claim awaited_by(const Actor& thread);

// Who has what a thread waits for, if anyone does.
struct Holder {
  const Actor* thread = nullptr;
  Object* ended = nullptr;  // the java.lang.Thread of one that ended without releasing its lock
  bool is_ahead = false;    // it is a writer that does not have the lock yet, but is before this reader in the queue
};
Holder holder_awaited_by(const Actor& waiter);

}  // namespace peep::vm
