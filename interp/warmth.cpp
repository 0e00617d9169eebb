#include <algorithm>

#include "interp/tiering.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/engine.h"

namespace peep::vm {

uint32_t engine::calls_while_warming(const Method& method) {
  Code* first = method.code();
  if (first == nullptr) return 0;
  while (first->previous != nullptr) first = first->previous.get();
  const Instruction* counter = first->at(first->sites.front().offset);
  if (counter->run != select::plain(Plain::warm_up)) return 0;
  // A counter that has been switched off holds more than it started with.
  return counter->c > kWarmUpCount ? kWarmUpCount : kWarmUpCount - std::max(counter->c, 0);
}

}  // namespace peep::vm
