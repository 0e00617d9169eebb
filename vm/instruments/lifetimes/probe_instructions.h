#pragma once

namespace peep::vm::lifetimes {

// Has all code that is translated from now on tell of its reads, its stores of references and its returns.
void add_probes();

}  // namespace peep::vm::lifetimes
