#include "stats/perf/perf_event.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "stats/perf/perf_names.h"

namespace peep::stats {
namespace {

Descriptor start_counting(perf_event_attr& attributes) {
  return Descriptor(perf_event_open(&attributes, /*this thread*/ 0, /*on any CPU*/ -1, -1, PERF_FLAG_FD_CLOEXEC));
}

// In user mode these would count a misleading 0.
bool happens_only_in_kernel(const perf_event_attr& attributes) {
  return attributes.type == PERF_TYPE_TRACEPOINT ||
         (attributes.type == PERF_TYPE_SOFTWARE &&
          (attributes.config == PERF_COUNT_SW_CONTEXT_SWITCHES || attributes.config == PERF_COUNT_SW_CPU_MIGRATIONS));
}

std::string explain_refusal(int error) {
  switch (error) {
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
      return "this machine has no counter for it";
    case EACCES:
    case EPERM:
      return "permission denied (see /proc/sys/kernel/perf_event_paranoid)";
    case ENOSYS:
      return "this kernel has no perf events";
    default:
      return std::string("the kernel refused it: ") + std::strerror(error);
  }
}

}  // namespace

PerfEvent::PerfEvent(std::string name) : name_(std::move(name)) {
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  problem_ = encode_perf_event(name_, attributes);
  if (!problem_.empty()) return;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  descriptor_ = start_counting(attributes);
  // By default an ordinary user may count user mode alone.
  if (!descriptor_ && errno == EACCES && !attributes.exclude_user && !happens_only_in_kernel(attributes)) {
    attributes.exclude_kernel = true;
    descriptor_ = start_counting(attributes);
    is_narrowed_ = static_cast<bool>(descriptor_);
  }
  if (!descriptor_) problem_ = explain_refusal(errno);
}

std::optional<PerfReading> PerfEvent::read() const {
  PerfReading reading;
  if (!descriptor_ || ::read(descriptor_.get(), &reading, sizeof reading) != sizeof reading) return std::nullopt;
  return reading;
}

std::vector<PerfEvent> open_perf_events(std::string_view names) {
  std::vector<PerfEvent> events;
  for (size_t start = 0; !names.empty() && start <= names.size();) {
    const size_t end = std::min(names.find(',', start), names.size());
    std::string_view name = names.substr(start, end - start);
    while (name.starts_with(' ')) name.remove_prefix(1);
    while (name.ends_with(' ')) name.remove_suffix(1);
    if (name.empty()) throw std::runtime_error("the list of perf events has an empty name: " + std::string(names));
    events.emplace_back(std::string(name));
    start = end + 1;
  }
  return events;
}

}  // namespace peep::stats
