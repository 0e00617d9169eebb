#pragma once

#include <deque>
#include <utility>

#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

// Work for one of the VM's own threads. Posting only wakes it, so it can be done where no Java code may run.
template <class Item>
class ServiceQueue {
 public:
  // That state is the thread's while it has nothing to do.
  explicit ServiceQueue(Thread::State idle_state) : idle_state_(idle_state) {}

  void post(Item item) {
    items_.push_back(std::move(item));
    if (idle_ != nullptr) wake(*std::exchange(idle_, nullptr));
  }

  // For that thread. Waits until there is an item.
  Item take() {
    while (items_.empty()) {
      idle_ = current_thread;
      block(idle_state_);
      give_way();
      idle_ = nullptr;
    }
    Item item = std::move(items_.front());
    items_.pop_front();
    return item;
  }

 private:
  Thread::State idle_state_;
  std::deque<Item> items_;
  Thread* idle_ = nullptr;
};

}  // namespace peep::vm
