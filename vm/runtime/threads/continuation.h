// Continuations, on which the class library builds virtual threads.
//
// A continuation runs on the stack of whichever thread mounts it, above the frame of the native method that does so. To
// unmount, its frames are moved off the stack, and that method returns. All of this happens within a builtin or a slow
// path, after which the interpreter goes on wherever the stack then stands.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "vm/runtime/threads/packed_stack.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

// From its first run to its end. Only a virtual thread's is ever the actor; any other runs as whoever mounts it.
//
// Its frames stay outside the Java heap, since their size depends on how their methods were translated, and so must not
// show in a count.
struct Continuation : Actor {
  // These four are for one that is unmounted.
  void pack();
  const PackedStack& frames();
  // Also changes the frames, with no effect on the places that they stand at or on their references.
  void revise_frames(void (*revise)(Stack&));
  Stack unpacked_frames() const;

  // Whether a collection must keep it even if nothing refers to its Java object.
  bool is_known_to_monitors() const { return monitors_owned != 0 || monitor != nullptr; }

  bool is_marked = false;  // during a full collection
  uint32_t index = 0;      // in unmounted_continuations()
  // One or the other. Packing is put off, since many are back before a collection.
  std::unique_ptr<Stack> recent;
  PackedStack packed;
};

// For the native method that mounts. `body` is static, and takes that method's first two arguments.
void start_continuation(Method& body, bool is_virtual);
void resume_continuation(Continuation& continuation);

// What keeps a continuation on its thread.
enum class Pin : uint8_t { none, critical_section, lock, native_frame };
// For that mount, with all those above it.
Pin pin_of(const Mount& mount);
Object* java_continuation_of(const Mount& mount);

// These two are for the running thread's innermost mount. If its innermost frame is a native method's, that will return
// zero; any other will go on at the instruction where it stands.
void unmount_continuation();
// Its body has returned or thrown.
void end_continuation();

// Those that may hold young objects come last.
std::span<Continuation* const> unmounted_continuations();
std::span<Continuation* const> young_continuations();
// One stack for all that stand at the same places in the same translations, and how many those are.
void for_each_unmounted_stack(const std::function<void(const Stack&, size_t count)>& visit);
// Null unless the object is a continuation that has begun and is unmounted.
Continuation* unmounted_continuation_of(Object* object);
// After a collection. A full one has marked those that are alive.
void sweep_continuations(gc::Collection kind, Ref first_young);

// Innermost first, whether or not it is mounted. The first so many that are wanted, if there is such a test.
std::vector<Position> calls_of(const Actor& actor, size_t most = SIZE_MAX,
                               const std::function<bool(const Method&)>& is_wanted = {});

}  // namespace peep::vm
