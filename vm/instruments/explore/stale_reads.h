// Stale reads. Memory always has each variable's last write, and a history beside it has the earlier ones. A plain or
// opaque read may return any of those that no other write hides from it, by happening in between (JLS 17.4.5).
//
// Whatever is in doubt is settled for the later value: a history that may be incomplete is dropped. So this shows only
// results that the model allows, but not all of them.
#pragma once

#include "vm/instruments/races/accesses.h"

namespace peep::vm::explore {

races::Observer& watch_for_stale_reads();

}  // namespace peep::vm::explore
