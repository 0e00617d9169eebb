// With no vector hardware on offer, the Vector API uses its plain Java implementation.
#include "vm/runtime/calls/builtin.h"

namespace peep::vm {
namespace {

int32_t no_registrations() { return 0; }
int32_t max_lane_count() { return -1; }

constexpr BuiltinMethod kVectorSupport[] = {
    builtin<no_registrations>("registerNatives"),
    builtin<max_lane_count>("getMaxLaneCount"),
};
const BuiltinClass vector_builtins("jdk/internal/vm/vector/VectorSupport", kVectorSupport);

}  // namespace
}  // namespace peep::vm
