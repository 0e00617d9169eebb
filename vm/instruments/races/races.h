// Data races: two accesses to a field or an element, one of them a write, that happens-before does not order.
//
// Probes (probe.h) see the accesses, and thread clocks (ordering.h) the order. Shadow memory (shadow.h) has each
// variable's last accesses, with their stacks (traces.h).
#pragma once

#include <string>

#include "vm/instruments/subject/variables.h"
#include "vm/runtime/process/event.h"

namespace peep::vm::races {

class Observer;

struct Race {
  Variable variable;
  bool is_write;       // the running thread's access, which is the second
  std::string other;   // thread
  std::string lines;   // stands for the pair of lines, in any process
  std::string report;  // escaped, and of several lines
};
// Once for each pair of lines. With no listener, the report goes to standard error.
inline constinit Event<const Race&> found;

// Follows happens-before if the options ask for races, or for this observer's sake. It comes before any translation,
// and after the probers whose instructions can give way to another thread.
void configure(Observer* for_observer);
// For when the heap exists. Throws std::runtime_error.
void start();

}  // namespace peep::vm::races
