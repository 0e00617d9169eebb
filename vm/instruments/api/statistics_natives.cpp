// The natives of peep.Statistics.
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <stdexcept>

#include "stats/page/page.h"
#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/counters/statistics.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// A program that watches another asks again and again, so the last page stays open.
stats::PageReader* watched_page = nullptr;
int64_t watched_pid = 0;

void copy_statistics(const stats::Statistics& statistics, Array* values) {
  constexpr size_t kValues = sizeof statistics / sizeof(int64_t);
  if (non_null(values)->length != kValues) raise(errors::kInternal, "peep-api.jar does not match this VM");
  std::ranges::copy(std::bit_cast<std::array<int64_t, kValues>>(statistics), values->data<int64_t>());
}

void read_local_statistics(Array* values) {
  update_cpu_times();
  copy_statistics(take_statistics().statistics, values);
}

// Returns what went wrong, or nothing.
std::string watch_page_of(int64_t pid) {
  if (watched_page != nullptr && watched_pid == pid && watched_page->is_running()) return "";
  delete std::exchange(watched_page, nullptr);
  if (pid < 1 || pid > INT_MAX) return std::to_string(pid) + " is not a process id";
  try {
    watched_page = new stats::PageReader(static_cast<pid_t>(pid));
    watched_pid = pid;
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void read_remote_statistics(int64_t pid, Array* values) {
  // This VM's own page can be a time slice behind.
  if (pid == getpid()) return read_local_statistics(values);
  events::outside_influence("remote statistics");
  if (const std::string problem = watch_page_of(pid); !problem.empty()) raise(errors::kIllegalArgument, problem);
  copy_statistics(watched_page->read(), values);
}

void write_user_counter(int32_t index, int64_t value) {
  if (static_cast<uint32_t>(index) >= stats::kUserCounterCount) {
    raise(errors::kIndex, "there is no user counter " + std::to_string(index) + ": they are numbered 0 to 7");
  }
  set_user_counter(index, value);
  publish_counters();
}

constexpr BuiltinMethod kStatisticsMethods[] = {builtin<read_local_statistics>("readLocal"),
                                                builtin<read_remote_statistics>("readRemote"),
                                                builtin<write_user_counter>("writeUserCounter")};
const BuiltinClass kStatisticsClass("peep/Statistics", kStatisticsMethods);

}  // namespace
}  // namespace peep::vm
