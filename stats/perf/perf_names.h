#pragma once

#include <perfmon/perf_event.h>

#include <string>

namespace peep::stats {

// Fills in what to count, from one of perf's short names, which may end in :u or :k, or else from libpfm4, which is
// loaded only then. Returns why that failed, or nothing.
std::string encode_perf_event(const std::string& name, perf_event_attr& attributes);

}  // namespace peep::stats
