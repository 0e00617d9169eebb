#include "vm/jdk/common/natives/stack_walk.h"

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/release.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {
namespace {

const KnownClass abstract_walker{kAbstractWalker};
const KnownMethod<Object*(Object* walker, int64_t anchor, int32_t skip, int32_t count, int32_t start, int32_t end)>
    do_stack_walk{kAbstractWalker, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
const KnownClass stack_walker{"java/lang/StackWalker"};

bool is_walker_frame(Position position) {
  const Class& cls = *position.method->owner;
  return &cls == &*stack_walker || cls.is_subtype_of(*abstract_walker);
}

void describe_frame(Object* element, Object* frame) { describe_position(element, release->position_of_frame(frame)); }

}  // namespace

void StackWalk::follow(CallStack calls) {
  positions_.clear();
  for (const Position position : calls) positions_.push_back(position);
  for (next_ = 0; next_ < positions_.size() && is_walker_frame(positions_[next_]);) ++next_;
}

int32_t StackWalk::fill_batch(const Handle& buffer, int32_t start, int32_t end, bool shows_hidden,
                              const std::function<void(int32_t, Position, int32_t)>& fill) {
  if (end > buffer.array()->length) raise(errors::kIllegalArgument, "not enough space in buffers");
  int32_t index = start;
  while (index < end && next_ < positions_.size()) {
    const Position position = positions_[next_++];
    if (shows_hidden || !position.method->is_hidden())
      fill(index++, position, static_cast<int32_t>(positions_.size() - next_));
  }
  return index;
}

Object* StackWalk::run(const Handle& walker, int32_t skip, int32_t count, int32_t start, int32_t end) {
  return call(do_stack_walk, walker, anchor(), skip, count, start, end);
}

void refuse_live_frames() { raise(errors::kUnsupportedOperation, "Peep does not support LiveStackFrame"); }

PEEP_EXPORT void JVM_InitStackTraceElement(JNIEnv* /*env*/, jobject element, jobject frame) {
  serve(describe_frame, element, frame);
}

}  // namespace peep::vm
