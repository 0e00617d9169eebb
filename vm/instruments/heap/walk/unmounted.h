// The virtual threads and other continuations that are on no thread's stack. All of this is good until the program next
// runs.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "vm/runtime/heap/roots.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {

// A stand-in for each virtual thread that has been started and has yet to run. Only the heap knows them, so this walks
// it. Their serial is 0, and they have no frames.
std::deque<Actor> find_threads_yet_to_run();
inline bool is_yet_to_run(const Actor& actor) { return actor.serial == 0; }

// What unmounted frames hold. It is named as a running thread's roots are, but lives only while the continuation does.
class UnmountedRoots {
 public:
  // In the order of name_roots_in, null or not. `site` numbers the kind and the position.
  template <class Visit>
  void for_each(Continuation& continuation, Visit visit) {
    const std::vector<Ref> locals = continuation.frames().locals();
    auto local = locals.begin();
    for (auto [root, site] : roots_like(continuation)) {
      if (root.kind == Root::Kind::local) root.object = *local++;
      root.thread = continuation.is_virtual ? &continuation : nullptr;
      visit(root, site);
    }
  }

  // It has no object and no thread.
  const Root& site(uint32_t number) const { return sites_[number]; }

 private:
  using NumberedRoots = std::vector<std::pair<Root, uint32_t>>;
  const NumberedRoots& roots_like(Continuation& continuation);

  std::unordered_map<const PackedStack::Pattern*, NumberedRoots> by_pattern_;
  std::map<std::pair<Root::Kind, Position>, uint32_t> site_numbers_;
  std::vector<Root> sites_;
};

}  // namespace peep::vm
