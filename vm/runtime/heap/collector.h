// The one heap and its model, for the few files in this folder that drive the collector. Others use heap.h or tuning.h.
#pragma once

#include <stdexcept>

#include "gc/heap.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/java_model.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {

inline JavaModel model;
inline gc::Heap<JavaModel>* heap = nullptr;

// The collector throws only when --verify-heap finds a fault.
template <class Action>
auto ending_on_faults(Action action) {
  const NoAllocation no_allocation;
  try {
    return action();
  } catch (const std::runtime_error& fault) {
    fatal(fault.what());
  }
}

}  // namespace peep::vm
