// Connects the VM to those who watch it: the shared page, the JDK's tools, the stream, the tables, the report and the
// control socket.
#pragma once

#include "gc/options.h"
#include "vm/instruments/report/run_report.h"

namespace peep::vm {

// Throws std::runtime_error if a destination cannot be opened.
void start_observation();

// Makes no system call.
void publish_counters();
// Until the next publish_counters, readers count the time as idle.
void publish_idle_counters();

void observe_collection_start();
void observe_collection_end(gc::Collection kind);

// Only the first call does anything. Returns false, having said why, if the report is not whole.
bool finish_observation(Completeness completeness = Completeness::whole);

// For a forked child. From now on it publishes nothing, and finishing writes nothing and leaves the parent's files.
void abandon_observation();

}  // namespace peep::vm
