#include "vm/host/waiting/poller.h"

#include <sys/epoll.h>
#include <unistd.h>

#include <unordered_map>
#include <utility>

#include "vm/runtime/events.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

struct Waiter {
  Thread* thread;
  uint32_t events;
};

std::unordered_map<int, std::vector<Waiter>> waiters;
std::unordered_map<int, std::function<void()>> watchers;

int epoll_descriptor = -1;

int epoll() { return epoll_descriptor >= 0 ? epoll_descriptor : epoll_descriptor = epoll_create1(EPOLL_CLOEXEC); }

// Returns false for a descriptor that epoll refuses: a regular file or a closed one, which poll reports at once.
bool subscribe(int descriptor, uint32_t events) {
  epoll_event event{events, {.fd = descriptor}};
  return epoll_ctl(epoll(), EPOLL_CTL_ADD, descriptor, &event) == 0 ||
         epoll_ctl(epoll(), EPOLL_CTL_MOD, descriptor, &event) == 0;
}

// One report at a time: if the descriptor is closed while a copy stays open, epoll can no longer be told to
// forget it, and would otherwise report it for ever.
bool update_subscription(int descriptor) {
  if (waiters[descriptor].empty()) {
    waiters.erase(descriptor);
    return epoll_ctl(epoll(), EPOLL_CTL_DEL, descriptor, nullptr) == 0;
  }
  uint32_t events = EPOLLONESHOT;
  for (const Waiter& waiter : waiters[descriptor]) events |= waiter.events;
  return subscribe(descriptor, events);
}

// Returns whether a watcher was served.
bool poll_once() {
  bool has_served = false;
  epoll_event events[256];
  const int count = epoll_wait(epoll(), events, std::size(events), 0);
  for (int i = 0; i < count; ++i) {
    const int descriptor = events[i].data.fd;
    if (const auto watcher = watchers.find(descriptor); watcher != watchers.end()) {
      watcher->second();
      has_served = true;
    }
    const auto waiting = waiters.find(descriptor);
    if (waiting == waiters.end()) continue;
    for (const Waiter& waiter : waiting->second) {
      if ((events[i].events & (waiter.events | EPOLLERR | EPOLLHUP)) != 0) wake(*waiter.thread);
    }
  }
  return has_served;
}

}  // namespace

void await_descriptors(std::span<const pollfd> descriptors, int64_t deadline) {
  Thread* self = current_thread;
  if (!descriptors.empty()) events::outside_influence(events::kReadiness);
  bool can_wait = true;
  for (const pollfd& wanted : descriptors) {
    if (wanted.fd < 0) continue;
    waiters[wanted.fd].push_back({self, static_cast<uint16_t>(wanted.events)});
    can_wait &= update_subscription(wanted.fd);
  }
  if (can_wait) block(Thread::State::awaiting_descriptor, deadline);
  give_way();
  for (const pollfd& wanted : descriptors) {
    if (wanted.fd < 0) continue;
    std::erase_if(waiters[wanted.fd], [&](const Waiter& waiter) { return waiter.thread == self; });
    update_subscription(wanted.fd);
  }
}

void watch_descriptor(int descriptor, std::function<void()> serve) {
  watchers[descriptor] = std::move(serve);
  subscribe(descriptor, EPOLLIN);
}

void renew_poller() {
  close(std::exchange(epoll_descriptor, -1));
  watchers.clear();
  for (const auto& [descriptor, its_waiters] : waiters) {
    if (!its_waiters.empty()) update_subscription(descriptor);
  }
}

void host::sleep_on_descriptors(int64_t nanos) {
  constexpr int64_t kSecond = 1'000'000'000;
  pollfd any{epoll(), POLLIN, 0};
  const timespec timeout{nanos / kSecond, nanos % kSecond};
  ppoll(&any, 1, nanos == kForever ? nullptr : &timeout, nullptr);
}

// Serving a client takes one round to accept it and one to answer, and the client may be a thread here, which a third
// wakes. In a seeded run those rounds must take no time.
void host::poll_descriptors() {
  constexpr int kMostRounds = 3;
  const NoAllocation no_allocation;
  for (int round = 0; round < kMostRounds && poll_once(); ++round) {
  }
}

}  // namespace peep::vm
