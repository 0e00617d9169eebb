// Shows the counters to those who watch the VM: on the shared page, to the JDK's tools, in the stream and in the table.
#pragma once

#include <string>

#include "stats/counters/counters.h"
#include "stats/page/page_file.h"

namespace peep::vm {

// Throws std::runtime_error if a destination cannot be opened. Opens the control socket too.
void start_publishing();

// Makes no system call.
void publish_counters();

// Shows these on the page alone, until the next of the VM's own.
void show_on_page(const stats::PagePost& post);

// Publishes for the last time. Returns false, and does nothing, unless publishing was under way.
bool stop_publishing();
// After that: writes the last frame, the table and the report, and removes the VM's files. Returns false, having said
// why, if the report was not written.
bool write_last_sample(const stats::Sample& last, const std::string& report_members);

// For a forked child. It lets go of the parent's files, and leaves them.
void abandon_publishing();

}  // namespace peep::vm
