#include "vm/jdk/common/threads/held_monitors.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "vm/runtime/engine.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

class LockFinder {
 public:
  // A frame may have yet to get one of its locks, or have given it up in `wait`.
  std::vector<HeldMonitor> find(FrameRange frames) {
    std::vector<HeldMonitor> locks;
    int32_t depth = -1;
    for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
      if (frame.method() == nullptr) continue;
      depth += calls_in(frame);
      for (const Ref lock : locks_of(frame)) {
        if (lock != Ref::null) locks.push_back({object_at(lock), depth});
      }
    }
    return locks;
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

    const auto [known, is_new] = registers_.try_emplace({code->scopes[0].body, bci});
    if (is_new) known->second = engine::lock_registers(*code->scopes[0].body, bci);
    std::vector<Ref> locks;
    for (const uint32_t index : known->second) {
      const bool is_live = (code->references_at(frame.pc)[index / 64] >> index % 64 & 1) != 0;
      if (is_live) locks.push_back(*frame.fp[index].ref_address());
    }
    std::ranges::reverse(locks);
    return locks;
  }

  std::map<std::pair<const Body*, uint16_t>, std::vector<uint32_t>> registers_;
};

}  // namespace

std::vector<std::vector<HeldMonitor>> held_monitors(const std::vector<const Actor*>& actors) {
  const NoAllocation no_allocation;
  // Oldest first, which repeats in a seeded run.
  std::unordered_map<const Actor*, std::set<Ref>> owned;
  for_each_monitor([&](const Monitor& monitor) {
    if (monitor.owner != nullptr) owned[monitor.owner].insert(monitor.object);
  });
  for (const Ref lock : std::span(pending_locks.objects, pending_locks.count)) owned[&current_actor()].insert(lock);

  LockFinder finder;
  std::vector<std::vector<HeldMonitor>> all;
  for (const Actor* actor : actors) {
    std::vector<HeldMonitor>& held = all.emplace_back();
    if (!owned.contains(actor)) continue;
    held = finder.find(frames_of(*actor));
    std::erase_if(held, [&](const HeldMonitor& monitor) { return !holds_lock(monitor.object, *actor); });
    std::set<Ref> frameless = owned[actor];
    for (const HeldMonitor& monitor : held) frameless.erase(gc::ref_of(monitor.object));
    for (const Ref lock : frameless) held.push_back({object_at(lock), HeldMonitor::kNoFrame});
  }
  return all;
}

std::vector<HeldMonitor> monitors_in_frames(const Actor& actor) {
  const NoAllocation no_allocation;
  std::vector<HeldMonitor> locks =
      actor.carrier != nullptr ? LockFinder().find(frames_of(actor))
                               : LockFinder().find({static_cast<const Continuation&>(actor).unpacked_frames().top()});
  Object* given_up = actor.monitor != nullptr && actor.is_in_wait ? object_at(actor.monitor->object) : nullptr;
  std::erase_if(locks,
                [&](const HeldMonitor& lock) { return lock.object != given_up && !holds_lock(lock.object, actor); });
  return locks;
}

}  // namespace peep::vm
