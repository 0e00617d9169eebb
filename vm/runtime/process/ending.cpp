#include "vm/runtime/process/ending.h"

#include <cstdlib>

#include "vm/instruments/explore/hooks.h"
#include "vm/launch/boot.h"

namespace peep::vm {

void halt(int status) {
  if (is_exploring) explore::end_program(status);
  const bool is_whole = finish();
  std::exit(is_whole || status % 256 != 0 ? status : EXIT_FAILURE);
}

}  // namespace peep::vm
