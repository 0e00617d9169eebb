#pragma once

#include <cstdint>
#include <vector>

#include "interp/verify/subject.h"

namespace peep::vm::verifier {

struct StackMapFrame {
  uint32_t bci;
  TypeState state;
};

// A StackMapTable that cannot be read. Unlike other faults, HotSpot does not forgive this one in version 50.
struct UnreadableStackMap : FormatError {};

// The method's StackMapTable (JVMS 4.7.4) with each frame written out, in ascending order.
std::vector<StackMapFrame> read_stack_map(Subject& subject);

}  // namespace peep::vm::verifier
