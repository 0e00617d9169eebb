#include "vm/instruments/threads/thread_list.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/since21/scheduling.h"

namespace peep::vm {
namespace {

// A virtual thread gets its serial only when it first runs.
std::pair<bool, int64_t> starting_order(const Actor* thread) {
  return {thread->is_virtual,
          thread->is_virtual ? thread->java_object()->get(thread_id) : static_cast<int64_t>(thread->serial)};
}

// Numbers the stacks that have the same calls, whichever translations they run.
class StackNumbers {
 public:
  size_t of(Continuation& continuation) {
    const auto [known, is_new] = by_pattern_.try_emplace(continuation.frames().pattern());
    if (!is_new) return known->second;
    return known->second = by_calls_.try_emplace(calls_of(continuation), by_calls_.size()).first->second;
  }

 private:
  std::unordered_map<const PackedStack::Pattern*, size_t> by_pattern_;
  std::map<std::vector<Position>, size_t> by_calls_;
};

std::set<const Actor*> single_out(const std::vector<Cycle>& deadlocks, const std::vector<Continuation*>& unmounted) {
  std::set<const Actor*> chosen;
  const auto choose = [&](const Actor* thread) {
    if (thread != nullptr && thread->carrier == nullptr && chosen.size() < ThreadList::kMostSingledOut) {
      chosen.insert(thread);
    }
  };
  for (const Cycle& cycle : deadlocks) std::ranges::for_each(cycle, choose);
  for (const Thread* thread : live_threads()) choose(blocker_of(*thread->actor));
  for (const Continuation* thread : unmounted) choose(blocker_of(*thread));
  return chosen;
}

ListedThread fold(std::vector<const Actor*>& members) {
  const auto named_end = std::ranges::next(members.begin(), 1 + ThreadList::kMostNamedAlike, members.end());
  std::ranges::partial_sort(members, named_end, {}, starting_order);
  return {members.front(), members.size() - 1, {members.begin() + 1, named_end}};
}

}  // namespace

std::vector<Cycle> find_deadlocks(ReadLocks read_locks) {
  return find_cycles([](const Actor& thread) { return !standing_of(thread).has_deadline; }, read_locks);
}

ThreadList::ThreadList(Grouping grouping) : yet_to_run_(find_threads_yet_to_run()) {
  list_mounted_threads();
  std::vector<Continuation*> unmounted;
  for (Continuation* continuation : unmounted_continuations()) {
    if (!continuation->is_virtual) continue;
    unmounted.push_back(continuation);
    if (standing_of(*continuation).state == Thread::State::runnable) ++awaiting_carrier;
  }
  awaiting_carrier += yet_to_run_.size();
  virtual_count = mounted + unmounted.size() + yet_to_run_.size();

  if (grouping == Grouping::if_many && virtual_count - mounted > kMostUngrouped) {
    list_in_groups(unmounted);
  } else {
    for (const Actor* thread : unmounted) threads.push_back({thread});
    for (const Actor& thread : yet_to_run_) threads.push_back({&thread});
  }
  std::ranges::sort(threads, {}, [](const ListedThread& listed) { return starting_order(listed.thread); });
}

void ThreadList::list_mounted_threads() {
  for (const Thread* thread : live_threads()) {
    threads.push_back({thread});
    if (is_carrying(*thread)) {
      threads.push_back({thread->actor});
      ++mounted;
    }
    if (thread->object == Ref::null || !landmarks::is_carrier(thread->java_object())) continue;
    ++carriers;
    if (is_carrying(*thread) && thread->state != Thread::State::runnable) ++blocked_carriers;
  }
}

void ThreadList::list_in_groups(const std::vector<Continuation*>& unmounted) {
  const std::set<const Actor*> singled_out = single_out(deadlocks, unmounted);
  for (const Actor* thread : singled_out) threads.push_back({thread});

  StackNumbers stacks;
  std::map<std::tuple<size_t, Standing, uint32_t>, std::vector<const Actor*>> members;
  stats::Progress progress("grouping threads", unmounted.size());
  for (Continuation* thread : unmounted) {
    progress.advance();
    if (singled_out.contains(thread)) continue;
    const Object* lock = awaited_lock(*thread);
    members[{stacks.of(*thread), standing_of(*thread), lock != nullptr ? lock->class_id : 0}].push_back(thread);
  }
  for (const Actor& thread : yet_to_run_) members[{SIZE_MAX, {}, 0}].push_back(&thread);

  std::vector<ListedThread> groups;
  groups.reserve(members.size());
  for (auto& [likeness, group] : members) groups.push_back(fold(group));
  std::ranges::sort(groups, {},
                    [](const ListedThread& group) { return std::pair(~group.alike, starting_order(group.thread)); });
  for (size_t rank = 0; rank < groups.size(); ++rank) {
    if (rank < kMostGroups) {
      threads.push_back(std::move(groups[rank]));
    } else {
      omitted += 1 + groups[rank].alike;
    }
  }
}

}  // namespace peep::vm
