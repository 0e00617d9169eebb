#include "vm/jdk/common/gates.h"

#include <algorithm>

#include "vm/jdk/common/patterns.h"

namespace peep::vm::landmarks {
namespace {

constexpr const char* kStamped = "java/util/concurrent/locks/StampedLock";
constexpr const char* kSemaphoreSync = "java/util/concurrent/Semaphore$Sync";
constexpr const char* kLatchSync = "java/util/concurrent/CountDownLatch$Sync";

const ClassPattern semaphore_sync{kSemaphoreSync}, latch_sync{kLatchSync}, stamped_lock{kStamped};

const MethodPattern gate_attempts[] = {{kSemaphoreSync, "nonfairTryAcquireShared", "(I)I"},
                                       {"java/util/concurrent/Semaphore$FairSync", "tryAcquireShared", "(I)I"},
                                       {kLatchSync, "tryAcquireShared", "(I)I"}};
const MethodPattern permit_release{kSemaphoreSync, "tryReleaseShared", "(I)Z"};
const MethodPattern permit_drain{kSemaphoreSync, "drainPermits", "()I"};

const MethodPattern stamped_swap{kStamped, "casState"};
const MethodPattern stamped_write_queue{kStamped, "acquireWrite"}, stamped_read_queue{kStamped, "acquireRead"};
const KnownField<int64_t> stamped_state{kStamped, "state"};
const KnownField<int32_t> stamped_overflow{kStamped, "readerOverflow"};

}  // namespace

Gate gate_of(const Class& cls) {
  if (semaphore_sync.matches(cls)) return Gate::semaphore;
  if (latch_sync.matches(cls)) return Gate::latch;
  if (stamped_lock.matches(cls)) return Gate::stamped;
  return cls.super != nullptr ? gate_of(*cls.super) : Gate::none;
}

bool tries_gate(const Method& method) { return matches_any(gate_attempts, method); }

bool releases_permits(const Method& method) { return permit_release.matches(method); }

bool drains_permits(const Method& method) { return permit_drain.matches(method); }

bool swaps_stamped_state(const Method& method) { return stamped_swap.matches(method); }

bool is_stamped_lock(std::string_view class_name) { return stamped_lock.matches(class_name); }

// The state's low seven bits count readers, and the next is the writer's. All seven set is a spin lock on the overflow.
StampedHolders stamped_holders(Object* lock) {
  constexpr int32_t kWriterBit = 128, kMostReadersInState = 126;
  const auto state = static_cast<int32_t>(lock->get(stamped_state));
  return {(state & kWriterBit) != 0 ? 1 : 0,
          std::min(state & (kWriterBit - 1), kMostReadersInState) + lock->get(stamped_overflow)};
}

bool queues_to_write_stamped(const Method& method) { return stamped_write_queue.matches(method); }

bool queues_to_read_stamped(const Method& method) { return stamped_read_queue.matches(method); }

}  // namespace peep::vm::landmarks
