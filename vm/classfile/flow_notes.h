#pragma once

#include <cstdint>
#include <map>

namespace peep::vm {

// What the verifier learns about a method and the translator cannot cheaply find again. Nearly always empty.
struct FlowNotes {
  // For each reachable ret, by bci: where the subroutine that it leaves starts.
  std::map<uint32_t, uint32_t> subroutine_of_ret;
  // For each stack map frame with a top on its stack, by bci: how many values lie above the last one. The rest can
  // never be popped, and may differ in type and in number from path to path.
  std::map<uint32_t, uint32_t> usable_values;

  bool empty() const { return subroutine_of_ret.empty() && usable_values.empty(); }
};

}  // namespace peep::vm
