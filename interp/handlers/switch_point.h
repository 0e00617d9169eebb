#pragma once

#include "interp/instruction.h"
#include "vm/instruments/explore/points.h"

namespace peep::vm {

// Comes before an operation at which exploration can switch threads. No other run has any.
struct PointInstruction {
  Handler run;
  explore::Point point;
};

namespace select {
Handler switch_point();
}

}  // namespace peep::vm
