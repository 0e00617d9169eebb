// Poly/ML's statistics of this VM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "gc/options.h"
#include "stats/page/page_file.h"

namespace peep::vm {

// Makes no system call, so the CPU times are as of the last call of one of the three functions below.
stats::PagePost take_statistics();

void update_cpu_times();
void begin_collection_statistics();
void end_collection_statistics(gc::Collection kind);

void set_user_counter(size_t index, int64_t value);

}  // namespace peep::vm
