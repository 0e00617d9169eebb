#include "vm/jdk/halt.h"

#include <cstdlib>

#include "vm/boot/boot.h"
#include "vm/explore/hooks.h"

namespace peep::vm {

void halt(int status) {
  if (is_exploring) explore::end_program(status);
  finish();
  std::exit(status);
}

}  // namespace peep::vm
