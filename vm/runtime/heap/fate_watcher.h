#pragma once

#include "gc/fates.h"

namespace peep::vm {

// Define one at namespace scope to see every collection between its marking and its moving.
struct FateWatcher {
  using Watch = void (*)(const gc::Fates& fates);
  explicit FateWatcher(Watch watch) : watch(watch), next(first) { first = this; }

  Watch watch;
  const FateWatcher* next;
  static inline constinit const FateWatcher* first = nullptr;
};

}  // namespace peep::vm
