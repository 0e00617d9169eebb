#include "vm/jdk/halt.h"

#include <cstdlib>

#include "vm/boot/boot.h"
#include "vm/explore/hooks.h"

namespace peep::vm {

void halt(int status) {
  if (is_exploring) explore::end_program(status);
  const bool is_whole = finish();
  std::exit(is_whole || status % 256 != 0 ? status : EXIT_FAILURE);
}

}  // namespace peep::vm
