#include "vm/host/io/blocking_call.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <unordered_map>

#include "vm/host/io/descriptors.h"
#include "vm/host/io/holding.h"
#include "vm/host/waiting/poller.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/vm_process.h"

namespace peep::vm {
namespace {

// The calls that are inside `wait`.
std::unordered_map<const Thread*, BlockingCall*> calls_by_thread;
std::multimap<int, BlockingCall*> calls_by_descriptor;

}  // namespace

BlockingCall::~BlockingCall() {
  const int error = errno;
  for (const int duplicate : duplicates_) green::close(duplicate);
  errno = error;
}

bool BlockingCall::wait(int64_t deadline) {
  if (&thread_ == thread_holding_vm && deadline == kForever && hold_until_ready(descriptors())) return true;
  if (!can_give_way()) {
    errno = ENOMEM;
    return false;
  }
  const auto awaited = descriptors_;  // keep_open may renumber the originals meanwhile
  boost::container::small_vector<decltype(calls_by_descriptor)::iterator, 1> entries;
  for (const pollfd& entry : awaited) entries.push_back(calls_by_descriptor.emplace(entry.fd, this));
  calls_by_thread[&thread_] = this;

  await_descriptors({awaited.data(), awaited.size()}, deadline);

  calls_by_thread.erase(&thread_);
  for (const auto entry : entries) calls_by_descriptor.erase(entry);
  if (is_interrupted_) errno = EINTR;
  return !is_interrupted_;
}

void BlockingCall::interrupt(const Thread* thread, bool restarts_calls) {
  const auto found = calls_by_thread.find(thread);
  if (found == calls_by_thread.end() || (restarts_calls && found->second->is_restartable_)) return;
  found->second->is_interrupted_ = true;
  wake(found->second->thread_);
}

void BlockingCall::release(int descriptor) {
  const auto [first, last] = calls_by_descriptor.equal_range(descriptor);
  // Between vfork and exec a child shares this memory, but the descriptors that it closes are its own.
  if (first == last || getpid() != vm_process_id) return;
  std::for_each(first, last, [&](const auto& entry) { entry.second->keep_open(descriptor); });
}

void BlockingCall::keep_open(int descriptor) {
  for (pollfd& entry : descriptors_) {
    if (entry.fd != descriptor) continue;
    entry.fd = duplicates_.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    if (entry.fd < 0) is_interrupted_ = true;
  }
  wake(thread_);
}

bool pause_before_retry() {
  constexpr int64_t kPauseNanos = 10'000'000;
  events::outside_influence(events::kReadiness);
  return BlockingCall(std::span<const pollfd>()).wait(deadline_after(kPauseNanos));
}

}  // namespace peep::vm
