#include "vm/jdk/common/threads/held_monitors.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "vm/runtime/engine.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

// Whether a frame has been found for each. Oldest first, which repeats in a seeded run.
using OwnedLocks = std::map<Ref, bool>;

class LockFinder {
 public:
  // A frame may have yet to get one of its locks, or have given it up in `wait`, so only those that are owned count.
  std::vector<HeldMonitor> find(FrameRange frames, OwnedLocks& owned) {
    std::vector<HeldMonitor> held;
    int32_t depth = -1;
    for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
      if (frame.method() == nullptr) continue;
      depth += calls_in(frame);
      for (const Ref lock : locks_of(frame)) {
        const auto found = owned.find(lock);
        if (found == owned.end()) continue;
        found->second = true;
        held.push_back({object_at(lock), depth});
      }
    }
    for (const auto& [lock, has_frame] : owned) {
      if (!has_frame) held.push_back({object_at(lock), HeldMonitor::kNoFrame});
    }
    return held;
  }

 private:
  // Its own, and those inlined into it.
  static int32_t calls_in(const Frame& frame) {
    const Code* code = frame.code();
    if (code == nullptr) return 1;
    int32_t calls = 1;
    for (uint8_t scope = frame.site(*code).scope; scope != 0; scope = code->scopes[scope].caller) ++calls;
    return calls;
  }

  // Innermost first. Locking takes an exception handler, and a method that has one is never inlined.
  std::vector<Ref> locks_of(const Frame& frame) {
    Method& method = *frame.method();
    if (method.is(acc::kNative) && method.is(acc::kSynchronized)) {
      return {method.is(acc::kStatic) ? method.owner->mirror : *frame.fp->ref_address()};
    }
    const Code* code = frame.code();
    if (code == nullptr || code->catches.empty()) return {};
    const uint16_t bci = code->outermost(code->site_at(frame.pc)).bci;

    const auto [known, is_new] = registers_.try_emplace({&method, bci});
    if (is_new) known->second = engine::lock_registers(*code->scopes[0].body, bci);
    std::vector<Ref> locks;
    for (const uint32_t index : known->second) {
      const bool is_live = (code->references_at(frame.pc)[index / 64] >> index % 64 & 1) != 0;
      if (is_live) locks.push_back(*frame.fp[index].ref_address());
    }
    std::ranges::reverse(locks);
    return locks;
  }

  std::map<std::pair<const Method*, uint16_t>, std::vector<uint32_t>> registers_;
};

}  // namespace

std::vector<std::vector<HeldMonitor>> held_monitors(const std::vector<const Actor*>& actors) {
  const NoAllocation no_allocation;
  std::unordered_map<const Actor*, OwnedLocks> owned;
  for_each_monitor([&](const Monitor& monitor) {
    if (monitor.owner != nullptr) owned[monitor.owner][monitor.object] = false;
  });
  for (const Ref lock : std::span(pending_locks.objects, pending_locks.count)) owned[&current_actor()][lock] = false;

  LockFinder finder;
  std::vector<std::vector<HeldMonitor>> held;
  held.reserve(actors.size());
  for (const Actor* actor : actors) {
    held.push_back(owned.contains(actor) ? finder.find(frames_of(*actor), owned[actor]) : std::vector<HeldMonitor>());
  }
  return held;
}

}  // namespace peep::vm
