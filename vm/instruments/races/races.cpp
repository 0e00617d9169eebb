#include "vm/instruments/races/races.h"

#include "vm/instruments/races/accesses.h"
#include "vm/instruments/races/probe.h"
#include "vm/instruments/races/reports.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::races {

void configure(Observer* for_observer) {
  observer = for_observer;
  keeps_histories = options().peep.races;
  if (!keeps_histories && observer == nullptr) return;
  follow_frames();
  follow_threads();
  add_probes();
  if (keeps_histories) events::vm_ending.listen([](Ending& /*ending*/) { sum_up_races(); });
}

void start() {
  if (!keeps_histories && observer == nullptr) return;
  reserve_shadow();
  shadow().accesses[0].stamp = running_stamp;
}

}  // namespace peep::vm::races
