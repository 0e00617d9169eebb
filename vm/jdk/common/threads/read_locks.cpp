#include "vm/jdk/common/threads/read_locks.h"

#include <algorithm>

#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

constexpr const char* kSync = "java/util/concurrent/locks/ReentrantReadWriteLock$Sync";
const KnownClass read_write_sync{kSync};
const KnownField<Object*> first_reader{kSync, "firstReader"}, read_holds{kSync, "readHolds"};
const KnownField<int32_t> hold_count{"java/util/concurrent/locks/ReentrantReadWriteLock$Sync$HoldCounter", "count"};

const KnownField<Object*> thread_locals{"java/lang/Thread", "threadLocals"};
const KnownField<Object*> local_table{"java/lang/ThreadLocal$ThreadLocalMap", "table"};
const KnownField<Object*> local_value{"java/lang/ThreadLocal$ThreadLocalMap$Entry", "value"};

// The state is an int in some JDKs and a long in others, each with its own classes.
constexpr const char* kQueued = "java/util/concurrent/locks/AbstractQueued*";
const FieldPattern queue_tail{kQueued, "tail", "*"}, node_before{kQueued, "prev", "*"},
    node_waiter{kQueued, "waiter", "*"};
const FieldPattern lock_state{kQueued, "state", "*"};
const ClassPattern shared_nodes{"*Synchronizer$SharedNode"};

Object* follow(Object* object, const FieldPattern& field) {
  return object->get<Object*>(field.find_above(object->cls())->offset);
}

Object* node_of(Object* lock, const Actor& waiter) {
  Object* node = follow(lock, queue_tail);
  while (node != nullptr && follow(node, node_waiter) != waiter.java_object()) node = follow(node, node_before);
  return node;
}

}  // namespace

// The first reader's count is in the lock, and any other's in a thread-local variable.
bool holds_read_lock(Object* lock, const Actor& actor) {
  Object* java_thread = actor.java_object();
  if (java_thread == nullptr) return false;
  if (lock->get(first_reader) == java_thread) return true;
  Object* locals = java_thread->get(thread_locals);
  Array* table = locals != nullptr ? as_array(locals->get(local_table)) : nullptr;
  for (int32_t i = 0; table != nullptr && i < table->length; ++i) {
    Object* entry = table->at(i);
    if (entry == nullptr || entry->get(reference_referent) != lock->get(read_holds)) continue;
    return entry->get(local_value) != nullptr && entry->get(local_value)->get(hold_count) > 0;
  }
  return false;
}

bool is_read_write_lock(Object* object) {
  return object != nullptr && object->cls().super != nullptr && read_write_sync.is(*object->cls().super);
}

std::vector<const Actor*> readers_of(Object* lock) {
  const Field& state = *lock_state.find_above(lock->cls());
  const bool is_free =
      (state.type() == Type::j ? lock->get<int64_t>(state.offset) : lock->get<int32_t>(state.offset)) == 0;
  std::vector<const Actor*> readers;
  if (is_free) return readers;
  const auto consider = [&](const Actor& actor) {
    if (holds_read_lock(lock, actor)) readers.push_back(&actor);
  };
  for (const Thread* thread : live_threads()) {
    consider(*thread);
    if (thread->actor != thread) consider(*thread->actor);
  }
  for (const Continuation* continuation : unmounted_continuations()) {
    if (continuation->is_virtual) consider(*continuation);
  }
  std::ranges::sort(readers, {}, &Actor::serial);
  return readers;
}

bool waits_to_write(Object* lock, const Actor& waiter) {
  Object* node = node_of(lock, waiter);
  return node != nullptr && !shared_nodes.matches(node->cls());
}

std::vector<const Actor*> rivals_at(Object* lock, const Actor& waiter) {
  if (waits_to_write(lock, waiter)) return readers_of(lock);
  for (Object* node = node_of(lock, waiter); node != nullptr; node = follow(node, node_before)) {
    Object* thread = shared_nodes.matches(node->cls()) ? nullptr : follow(node, node_waiter);
    if (const Actor* writer = thread != nullptr ? actor_of(thread) : nullptr) return {writer};
  }
  return {};
}

}  // namespace peep::vm
