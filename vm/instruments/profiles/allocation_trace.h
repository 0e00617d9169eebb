// --trace-alloc: a line for each allocation and each death. docs/profiles.md has the format.
#pragma once

#include <cstdint>
#include <string>

namespace peep::vm {

inline bool is_tracing = false;

// Both throw std::runtime_error with the reason. Stopping reports a write that failed earlier.
void start_trace(const std::string& path, bool may_replace);
void stop_trace();

const std::string& trace_path();
uint64_t trace_lines();
// Why a write of the latest trace failed, or nothing. It makes no more lines after that.
std::string trace_failure();

}  // namespace peep::vm
