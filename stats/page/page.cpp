#include "stats/page/page.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "stats/counters/sample_text.h"
#include "stats/discovery/process.h"
#include "stats/page/page_file.h"
#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/mapped_file.h"

namespace peep::stats {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;
// The kernel's figures move in steps of 10 ms, and asking for them costs a hundred times what the page does.
constexpr int64_t kCpuTimeShelfLifeNanos = 1'000'000;

[[noreturn]] void explain_stale_page(pid_t pid) {
  if (!process_status(pid).cpu_time) throw std::runtime_error("that VM is gone, and left a stale file");
  throw std::runtime_error("the VM that had this pid is gone, and the pid was reused by another process");
}

// Returns the file's size.
size_t check_page(const Descriptor& file, pid_t pid, const std::string& name) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) throw_errno("cannot open " + name);
  if (!S_ISREG(status.st_mode)) throw std::runtime_error(name + " is not a regular file");
  if (status.st_uid != geteuid()) throw std::runtime_error("permission denied: " + name + " is another user's");

  PageLayout layout;
  const ssize_t size = pread(file.get(), static_cast<void*>(&layout), sizeof layout, 0);
  if (layout.magic != kPageMagic) throw std::runtime_error(name + " is not a statistics page");
  if (layout.version != kPageVersion) {
    throw std::runtime_error(name + " has version " + std::to_string(layout.version) +
                             ", and this Peep reads version " + std::to_string(kPageVersion) +
                             ": use the Peep that runs the VM");
  }
  if (!is_page_locked(file)) explain_stale_page(pid);
  if (size != sizeof layout) throw std::runtime_error(name + " is incomplete: the VM may still be starting");
  if (layout.pid != pid) explain_stale_page(pid);
  return std::max<size_t>(status.st_size, size);
}

}  // namespace

struct PageReader::State {
  State(MappedFile mapped, size_t size, Descriptor status)
      : page(std::move(mapped)),
        process_status(std::move(status)),
        command(page.data() + sizeof(PageLayout), page.data() + size) {}

  const PageLayout& layout() const { return *reinterpret_cast<const PageLayout*>(page.data()); }

  MappedFile page;
  Descriptor process_status;
  std::string command;

  std::mutex mutex;
  int64_t next_look_ns = 0;
  CpuTime cpu_time;
  bool has_ended = false;
  Instant last_seen = Instant::now();
};

PageReader::PageReader(pid_t pid) try {
  if (pid <= 0) throw std::runtime_error("there is no such process");
  if (!UserFolder::exists()) explain_missing_file(pid, "statistics page");
  const std::string name = UserFolder::configured_path() + "/" + UserFolder::page_name(pid);
  Descriptor file = open_page(UserFolder::open_existing(), pid);
  if (!file) {
    if (errno == ENOENT) explain_missing_file(pid, "statistics page");
    if (errno == ELOOP) throw std::runtime_error(name + " is a symbolic link, which Peep does not follow");
    throw_errno("cannot open " + name);
  }
  // Before the check, which then shows that the pid was still the VM's.
  Descriptor status = open_process_status(pid);
  const size_t size = check_page(file, pid, name);
  state_ = std::make_unique<State>(MappedFile::for_reading(std::move(file), size), size, std::move(status));
} catch (const std::runtime_error& error) {
  throw std::runtime_error("cannot read the statistics of process " + std::to_string(pid) + ": " + error.what());
}

PageReader::PageReader(PageReader&& other) noexcept = default;
PageReader::~PageReader() = default;

Snapshot PageReader::read() const {
  State& state = *state_;
  const std::lock_guard lock(state.mutex);
  // The kernel is asked first: time that passes before the post is read is then left out, not put in the wrong phase.
  const Instant now = Instant::now();
  if (now.steady_ns >= state.next_look_ns) {
    state.next_look_ns = now.steady_ns + kCpuTimeShelfLifeNanos;
    const std::optional<CpuTime> used = read_process_status(state.process_status).cpu_time;
    state.cpu_time = used.value_or(state.cpu_time);
    state.has_ended = !used && !is_running();
  }
  if (!state.has_ended) state.last_seen = now;

  PagePost post = state.layout().board.read();
  const int64_t posted_at = post.statistics.counters[Tag::wall_time];
  post.clock.advance(post.statistics.counters, state.last_seen);
  if (state.has_ended)
    post.statistics.counters[Tag::wall_time] = std::max(post.statistics.counters[Tag::wall_time], posted_at);
  charge_cpu_time(post.statistics, state.cpu_time, post.is_collecting != 0);
  return {post.statistics, state.layout().pid, state.command, state.layout().start_time_ms};
}

bool PageReader::is_running() const { return is_page_locked(state_->page.file()); }

std::vector<pid_t> running_vms() {
  if (!UserFolder::exists()) return {};
  const UserFolder folder = UserFolder::open_existing();
  folder.remove_stale_sockets();
  std::vector<pid_t> running;
  for (const pid_t pid : folder.pids_with_pages()) {
    remove_page_if_stale(folder, pid);
    if (is_page_locked(open_page(folder, pid))) running.push_back(pid);
  }
  std::sort(running.begin(), running.end());
  return running;
}

std::string snapshot_json(const Snapshot& snapshot) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  json.members({{"pid", snapshot.pid}, {"command", snapshot.command}, {"startTime", snapshot.start_time_ms}});
  for (const Statistic& statistic : kStatistics) {
    const int64_t value = snapshot.*statistic.member;
    char seconds[32];
    std::snprintf(seconds, sizeof seconds, "%" PRId64 ".%06" PRId64, value / kNanosPerSecond,
                  value % kNanosPerSecond / 1000);
    json.member(statistic.name, statistic.measure == Measure::nanoseconds ? JsonValue::verbatim(seconds) : value);
  }
  json.name("userCounters").array(snapshot.user_counters);
  write_counter_members(json, snapshot.counters);
  json.end();
  return text;
}

}  // namespace peep::stats
