// java.lang.StackWalker. A walk records the stack once, and hands it out in the batches that the library asks for.
// The frames stay beneath the walk until it ends, which keeps their classes loaded.
#include <fmt/core.h>

#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/natives/member_names.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/dynamic.h"

namespace peep::vm {
namespace {

// The modes of StackStreamFactory.
constexpr int64_t kClassesOnly = 0x2, kGetCallerClass = 0x4, kShowHidden = 0x20, kLiveFrames = 0x100;

constexpr const char* kAbstractWalker = "java/lang/StackStreamFactory$AbstractStackWalker";
const KnownClass abstract_walker{kAbstractWalker};
const KnownMethod<Object*(Object* walker, int64_t anchor, int32_t skip, int32_t count, int32_t start, int32_t end)>
    do_stack_walk{kAbstractWalker, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
const KnownClass stack_walker{"java/lang/StackWalker"};
const KnownField<Object*> frame_member_name{"java/lang/StackFrameInfo", "memberName"};
const KnownField<int32_t> frame_bci{"java/lang/StackFrameInfo", "bci"};

// Its address is the library's "anchor", which the library uses only on this thread and within doStackWalk.
struct Walk {
  std::vector<Position> positions;
  size_t next = 0;
};

bool is_walker_frame(Position position) {
  const Class& cls = *position.method->owner;
  return &cls == &*stack_walker || cls.is_subtype_of(*abstract_walker);
}

// Returns the index after the last one filled.
int32_t fill_batch(int64_t mode, int64_t anchor, int32_t count, int32_t start, const Handle& frames) {
  Walk& walk = *reinterpret_cast<Walk*>(anchor);
  const bool wants_caller = (mode & kGetCallerClass) != 0;
  const bool shows_hidden = (mode & kShowHidden) != 0 && !wants_caller;
  if (count > frames.array()->length - start) raise(errors::kIllegalArgument, "not enough space in buffers");

  int32_t index = start;
  while (index < start + count && walk.next < walk.positions.size()) {
    const auto [method, bci] = walk.positions[walk.next++];
    if (!shows_hidden && method->is_hidden()) continue;
    if ((mode & kClassesOnly) == 0) {
      const Handle frame(frames.array()->at(index));
      frame.set(frame_bci, bci);
      fill_member_name(Handle(frame->get(frame_member_name)), *method);
    } else if (wants_caller && index == start && caller_sensitive.is_on(*method)) {
      raise(errors::kUnsupportedOperation,
            fmt::format("StackWalker::getCallerClass called from @CallerSensitive {}.{}{} method",
                        method->owner->java_name(), method->name, method->descriptor));
    } else {
      frames.put(index, mirror_of(*method->owner));
    }
    ++index;
  }
  return index;
}

Object* walk_stack(const Handle& walker, int64_t mode, int32_t skip, int32_t count, int32_t start,
                   const Handle& frames) {
  if ((mode & kLiveFrames) != 0) raise(errors::kUnsupportedOperation, "Peep does not support LiveStackFrame");
  Walk walk;
  for (const Position position : CallStack(current_thread->stack)) {
    if (!walk.positions.empty() || !is_walker_frame(position)) walk.positions.push_back(position);
  }
  walk.next = skip;
  const auto anchor = reinterpret_cast<int64_t>(&walk);
  const int32_t end = fill_batch(mode, anchor, count, start, frames);
  return call(do_stack_walk, walker, anchor, skip, count, start, end);
}

void describe_frame(Object* element, Object* frame) {
  describe_position(
      element, {&method_of_member_name(frame->get(frame_member_name)), static_cast<uint16_t>(frame->get(frame_bci))});
}

}  // namespace

PEEP_EXPORT jobject JVM_CallStackWalk(JNIEnv* /*env*/, jobject walker, jlong mode, jint skip, jint count, jint start,
                                      jobjectArray frames) {
  return serve(walk_stack, walker, mode, skip, count, start, frames);
}
PEEP_EXPORT jint JVM_MoreStackWalk(JNIEnv* /*env*/, jobject /*walker*/, jlong mode, jlong anchor, jint count,
                                   jint start, jobjectArray frames) {
  return serve(fill_batch, mode, anchor, count, start, frames);
}
PEEP_EXPORT void JVM_InitStackTraceElement(JNIEnv* /*env*/, jobject element, jobject frame) {
  serve(describe_frame, element, frame);
}

}  // namespace peep::vm
