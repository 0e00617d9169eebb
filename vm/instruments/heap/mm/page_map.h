// Memory as runs of pages, for `info map` and for the live monitor's `map` and `page` requests.
#pragma once

#include "vm/instruments/heap/mm/answer.h"

namespace peep::vm {

void report_map(Answer& answer);

}  // namespace peep::vm
