#include "vm/launch/instruments.h"

#include "vm/instruments/agents/agents.h"
#include "vm/instruments/api/heap_natives.h"
#include "vm/instruments/attach/attach.h"
#include "vm/instruments/code/code_printing.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/debugger/debugger.h"
#include "vm/instruments/explore/exploring.h"
#include "vm/instruments/heap/dump/heap_dump.h"
#include "vm/instruments/heap/mm/code_ages.h"
#include "vm/instruments/heap/native/blocks.h"
#include "vm/instruments/heap/why/ages.h"
#include "vm/instruments/heap/why/at_exit.h"
#include "vm/instruments/lifetimes/lifetimes.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/races/races.h"
#include "vm/instruments/report/run_report.h"
#include "vm/instruments/suite/suite.h"
#include "vm/instruments/threads/deadlocks.h"
#include "vm/instruments/threads/thread_dump.h"
#include "vm/jdk/common/management/heap_dumping.h"
#include "vm/launch/live_server.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {

void configure_instruments() {
  print_chosen_code();
  prepare_report();
  choose_profiles();
  suite::configure();
  // Exploration has its own report of a deadlock, once every thread is blocked.
  if (!explore::configure()) report_deadlocks();
  races::configure(explore::observer_of_accesses());
}

void start_instruments() {
  start_profiles();
  lifetimes::start();
  watch_off_heap_blocks();
  prepare_answers_at_exit();
  await_heap_assertions();
  races::start();
  watch_ages();
  watch_code_ages();
  events::thread_dump_wanted.listen([] {
    if (!attach::take_quit_signal()) print_thread_dump();
  });
  events::heap_exhausted.listen(dump_heap_on_out_of_memory);
  program_wants_heap_dump.listen(dump_heap_for_program);
  // While it waits, a signal can end the process and leave no file behind.
  debugger::start();
  // First, since the files that are published next invite tools in.
  attach::start();
  start_publishing();
  start_agents();
  if (options().peep.monitor) start_live_server(options().peep.monitor_port);
}

}  // namespace peep::vm
