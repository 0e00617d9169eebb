#include "vm/host/io/foreign_code.h"

#include "vm/host/io/hooks.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/exhaustion.h"
#include "vm/runtime/host.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/pulse.h"
#include "vm/runtime/process/vm_process.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

void run_foreign_code(const std::function<void()>& code) {
  if (Fiber::running().size() < full_c_stack_bytes()) return run_on_full_c_stack([&] { run_foreign_code(code); });
  StandIn* stand_in = own_stand_in();
  if (stand_in == nullptr) {
    if (!has_native_room(Fiber::kUsualBytes)) raise_out_of_native_memory("the OS thread that a library's code needs");
    raise_out_of_resource("unable to create native thread: a library's code needs one, and the system allows no more");
  }
  events::entering_foreign_code();
  hook_foreign_libraries();
  watchdog::watch_foreign_code();
  pulse::beat();
  events::progress();  // it may hold up the OS thread
  {
    const Identity identity(stand_in);
    code();
  }
  end_overtime();
}

// The id is asked for each time, because a forked child inherits all else.
bool is_foreign_code_of_java_thread() { return Identity::is_borrowed() && gettid() == vm_thread_id; }

bool may_park() { return is_foreign_code_of_java_thread() && switch_bans == 0; }

void host::prepare_to_exit() {
  watchdog::enter(watchdog::Phase::last_output);
  await_dismissed_stand_ins();
  ++switch_bans;  // for native libraries' destructors
}

}  // namespace peep::vm
