// jdk.internal.vm.Continuation.
#include "vm/jdk/since21/continuations.h"

#include <algorithm>
#include <ranges>

#include "vm/jdk/common/injected_fields.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/since21/since21.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {
namespace {

constexpr std::string_view kContinuation = "jdk/internal/vm/Continuation";
const KnownClass continuation_class{kContinuation};
const KnownField<int64_t> continuation_address{kContinuation, "vm.continuation", kInjected};
const KnownField<Object*> continuation_scope{kContinuation, "scope"};
const KnownField<Object*> continuation_frames{kContinuation, "tail"};
const KnownMethod<void(Object* continuation, bool is_resumed)> continuation_body{kContinuation, "enter",
                                                                                 "(Ljdk/internal/vm/Continuation;Z)V"};
const MethodPattern switching_methods[] = {{kContinuation, "enterSpecial"}, {kContinuation, "doYield"}};

const KnownClass chunk_class{"jdk/internal/vm/StackChunk"};
const KnownField<int32_t> chunk_top{"jdk/internal/vm/StackChunk", "sp"};

// The library only asks whether a continuation has a chunk of frames that is not empty, so all can share one.
Ref* full_chunk = nullptr;

void make_full_chunk() {
  Object* chunk = new_object(*chunk_class);
  chunk->set(chunk_top, -1);  // its stack grows down from 0
  full_chunk = strong_roots().add(chunk);
}

void enter_continuation(Object* java_continuation, bool is_resumed, bool is_virtual) {
  if (!is_resumed) return start_continuation(*continuation_body, is_virtual);
  resume_continuation(*library::continuation_of(java_continuation));
}

// As Continuation.pinnedReason reads it.
int32_t pin_code(const Mount& mount) {
  switch (pin_of(mount)) {
    case Pin::critical_section:
      return 2;
    case Pin::native_frame:
      return 3;
    case Pin::lock:
      return 4;
    default:
      return 0;
  }
}

int32_t yield_continuation() {
  if (current_thread->mounts.empty()) raise(errors::kIllegalState, "Not in a continuation");
  if (is_native_memory_low) check_native_memory();
  const int32_t pin = pin_code(current_thread->mounts.back());
  if (pin == 0) unmount_continuation();
  return pin;
}

const Mount* innermost_mount_of(Object* scope) {
  const std::vector<Mount>& mounts = current_thread->mounts;
  const auto found = std::find_if(mounts.rbegin(), mounts.rend(), [&](const Mount& mount) {
    return java_continuation_of(mount)->get(continuation_scope) == scope;
  });
  return found != mounts.rend() ? &*found : nullptr;
}

int32_t pin_within(Object* scope) {
  const Mount* mount = innermost_mount_of(scope);
  return mount != nullptr ? pin_code(*mount) : 0;
}

void begin_critical_section() {
  if (!current_thread->mounts.empty()) ++current_thread->mounts.back().critical_sections;
}

void end_critical_section() {
  if (current_thread->mounts.empty()) return;
  uint32_t& sections = current_thread->mounts.back().critical_sections;
  if (sections == 0) raise(errors::kIllegalState, "pin underflow");
  --sections;
}

void follow_parent(Object* /*walker*/, int64_t anchor, Object* /*frames*/, Object* java_continuation) {
  follow_continuation(StackWalk::at(anchor), nullptr, java_continuation);
}

constexpr BuiltinMethod kContinuationMethods[] = {
    builtin<make_full_chunk>("registerNatives"), builtin<enter_continuation>("enterSpecial"),
    builtin<yield_continuation>("doYield"),      builtin<pin_within>("isPinned0"),
    builtin<begin_critical_section>("pin"),      builtin<end_critical_section>("unpin"),
};
constexpr BuiltinMethod kWalkerMethods[] = {builtin<follow_parent>("setContinuation")};
const BuiltinClass continuation_builtins(kContinuation, kContinuationMethods);
const BuiltinClass walker_builtins(kAbstractWalker, kWalkerMethods);

}  // namespace

void follow_continuation(StackWalk& walk, Object* scope, Object* java_continuation) {
  if (java_continuation == nullptr) {
    const Stack& stack = current_thread->stack;
    const Mount* mount = innermost_mount_of(scope);
    return walk.follow(
        CallStack(FrameRange{stack.top(), mount != nullptr ? stack.frame_at(mount->frame_index) : nullptr}));
  }
  const Continuation* continuation = library::continuation_of(java_continuation);
  if (continuation == nullptr || continuation->carrier != nullptr) return walk.follow(CallStack(FrameRange{}));
  walk.follow(CallStack(continuation->unpacked_frames()));
}

std::vector<const Expectation*> Since21::injected_fields() const { return {&continuation_address}; }

bool Since21::is_hidden_native(const Method& method) const { return matches_any(switching_methods, method); }

bool library::is_continuation_class(const Class& cls) { return continuation_class.is(cls); }

Continuation* library::continuation_of(Object* java_continuation) {
  return reinterpret_cast<Continuation*>(java_continuation->get(continuation_address));
}

void library::set_continuation(Object* java_continuation, Continuation* continuation) {
  java_continuation->set(continuation_address, reinterpret_cast<int64_t>(continuation));
}

void library::show_frames_kept(Object* java_continuation, bool are_kept) {
  java_continuation->set(continuation_frames, are_kept ? object_at(*full_chunk) : nullptr);
}

PEEP_EXPORT jboolean JVM_IsContinuationsSupported() { return JNI_TRUE; }

// Their methods are builtins.
PEEP_UNSUPPORTED(JVM_RegisterContinuationMethods)
PEEP_UNSUPPORTED(JVM_SetStackWalkContinuation)

}  // namespace peep::vm
