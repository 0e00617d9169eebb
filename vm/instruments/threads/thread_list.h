// Which threads a dump shows. There can be millions of virtual ones, so one may stand for others that are like it.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "vm/jdk/common/threads/wait_graph.h"

namespace peep::vm {

// The cycles of waits that have no timeout.
std::vector<Cycle> find_deadlocks(ReadLocks read_locks = ReadLocks::followed);

struct ListedThread {
  const Actor* thread;
  // The others that have its state and stack, and wait for a lock of the same class.
  size_t alike = 0;
  std::vector<const Actor*> first_alike{};
};

// Good until the program next runs.
class ThreadList {
 public:
  // With no more than this many unmounted threads, none are grouped.
  static constexpr size_t kMostUngrouped = 200;
  // Kept out of groups, because they are deadlocked or others wait for them.
  static constexpr size_t kMostSingledOut = 100;
  static constexpr size_t kMostGroups = 100;
  static constexpr size_t kMostNamedAlike = 5;

  enum class Grouping : uint8_t { if_many, never };
  explicit ThreadList(Grouping grouping);
  ThreadList(const ThreadList&) = delete;
  ThreadList& operator=(const ThreadList&) = delete;

  // Whether some virtual thread could run, were every carrier not held by one that is blocked.
  bool is_starved() const { return awaiting_carrier != 0 && carriers != 0 && blocked_carriers == carriers; }

  std::vector<ListedThread> threads;  // the platform threads first, and each kind in the order of starting
  std::vector<Cycle> deadlocks = find_deadlocks();

  // These count virtual threads.
  size_t virtual_count = 0, mounted = 0, awaiting_carrier = 0;
  size_t omitted = 0;  // in the groups that are not listed
  size_t carriers = 0, blocked_carriers = 0;

 private:
  void list_mounted_threads();
  void list_in_groups(const std::vector<Continuation*>& unmounted);

  std::deque<Actor> yet_to_run_;
};

}  // namespace peep::vm
