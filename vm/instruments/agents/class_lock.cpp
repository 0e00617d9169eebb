#include "vm/instruments/agents/class_lock.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::jvmti {
namespace {

std::unordered_map<const Class*, const Thread*> lock_holders;
std::vector<Thread*> lock_waiters;

bool is_held_by_another(const Class* cls) {
  const auto holder = lock_holders.find(cls);
  return holder != lock_holders.end() && holder->second != current_thread;
}

}  // namespace

ClassLock::ClassLock(std::span<Class* const> classes) {
  while (std::ranges::any_of(classes, is_held_by_another)) {
    prepare_to_give_way();
    lock_waiters.push_back(current_thread);
    block(Thread::State::awaiting_vm);
    give_way();
  }
  for (const Class* cls : classes) {
    if (lock_holders.try_emplace(cls, current_thread).second) taken_.push_back(cls);
  }
}

ClassLock::~ClassLock() {
  for (const Class* cls : taken_) lock_holders.erase(cls);
  for (Thread* waiter : std::exchange(lock_waiters, {})) wake(*waiter);
}

}  // namespace peep::vm::jvmti
