#include "vm/io/foreign_code.h"

#include "vm/exceptions/exhaustion.h"
#include "vm/exceptions/native_memory.h"
#include "vm/inspect/observation.h"
#include "vm/io/hooks.h"
#include "vm/io/vm_process.h"
#include "vm/io/watchdog.h"
#include "vm/threads/fiber.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/stand_in.h"

namespace peep::vm {

void run_foreign_code(const std::function<void()>& code) {
  if (Fiber::running().size() < full_c_stack_bytes()) return run_on_full_c_stack([&] { run_foreign_code(code); });
  StandIn* stand_in = own_stand_in();
  if (stand_in == nullptr) {
    if (!has_native_room(Fiber::kUsualBytes)) raise_out_of_native_memory("the OS thread that a library's code needs");
    raise_out_of_resource("unable to create native thread: a library's code needs one, and the system allows no more");
  }
  hook_foreign_libraries();
  watchdog::watch_foreign_code();
  watchdog::beat();
  publish_counters();  // it may hold up the OS thread
  {
    const Identity identity(stand_in);
    code();
  }
  end_overtime();
}

// The id is asked for each time, because a forked child inherits all else.
bool is_foreign_code_of_java_thread() { return Identity::is_borrowed() && gettid() == vm_thread_id; }

bool may_park() { return is_foreign_code_of_java_thread() && switch_bans == 0; }

}  // namespace peep::vm
