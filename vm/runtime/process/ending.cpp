#include "vm/runtime/process/ending.h"

#include <cstdlib>

#include "vm/runtime/events.h"
#include "vm/runtime/host.h"

namespace peep::vm {

bool finish(Completeness completeness) {
  host::prepare_to_exit();
  Ending ending{completeness};
  events::vm_ending(ending);
  return ending.is_recorded;
}

void halt(int status) {
  events::program_ending(status);
  const bool is_recorded = finish();
  std::exit(is_recorded || status % 256 != 0 ? status : EXIT_FAILURE);
}

}  // namespace peep::vm
