#include "vm/launch/instruments.h"

namespace peep::vm {

void configure_instruments() {}

void start_instruments() {}

}  // namespace peep::vm
