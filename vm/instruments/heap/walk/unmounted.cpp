#include "vm/instruments/heap/walk/unmounted.h"

#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/library.h"

namespace peep::vm {

std::deque<Actor> find_threads_yet_to_run() {
  std::deque<Actor> found;
  const Class* virtual_thread = release->loaded_virtual_thread_class();
  if (virtual_thread == nullptr) return found;
  long_walk("finding virtual threads", whole_heap(), [&](Object* object) {
    if (object->class_id != virtual_thread->id || release->virtual_actor_of(object) != nullptr) return;
    if (release->virtual_status_of(object).stage != VirtualStatus::Stage::runnable) return;
    Actor& stand_in = found.emplace_back();
    stand_in.object = gc::ref_of(object);
    stand_in.is_virtual = true;
  });
  return found;
}

const UnmountedRoots::NumberedRoots& UnmountedRoots::roots_like(Continuation& continuation) {
  const auto [entry, is_new] = by_pattern_.try_emplace(continuation.frames().pattern());
  NumberedRoots& roots = entry->second;
  if (!is_new) return roots;
  const Stack stack = continuation.unpacked_frames();
  name_roots_in({stack.top()}, nullptr, [&](const Root& root) {
    const auto [number, is_new_site] = site_numbers_.try_emplace({root.kind, root.position}, sites_.size());
    if (is_new_site) sites_.push_back({root.kind, Ref::null, nullptr, root.position});
    roots.emplace_back(root, number->second);
  });
  return roots;
}

}  // namespace peep::vm
