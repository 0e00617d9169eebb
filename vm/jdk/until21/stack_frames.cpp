#include "vm/jdk/until21/stack_frames.h"

#include <fmt/core.h>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/injected_fields.h"
#include "vm/jdk/common/natives/member_names.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {
namespace {

constexpr int64_t kGetCallerClass = 0x4;

const KnownField<Object*> frame_member_name{"java/lang/StackFrameInfo", "memberName"};
const KnownField<int32_t> frame_bci{"java/lang/StackFrameInfo", "bci"};
const KnownField<int64_t>& member_version = member_name_offset;  // which only a field's has

int32_t fetch_frames(int64_t mode, int64_t anchor, int32_t count, int32_t start, const Handle& frames) {
  return until21::fill_batch(StackWalk::at(anchor), mode, count, start, frames);
}

}  // namespace

int32_t until21::fill_batch(StackWalk& walk, int64_t mode, int32_t count, int32_t start, const Handle& frames) {
  const bool wants_caller = (mode & kGetCallerClass) != 0;
  const bool shows_hidden = (mode & StackWalk::kShowHidden) != 0 && !wants_caller;
  return walk.fill_batch(frames, start, start + count, shows_hidden, [&](int32_t index, Position at, int32_t beneath) {
    Method& method = *at.method;
    if ((mode & StackWalk::kClassesOnly) == 0) {
      const Handle frame(frames.array()->at(index));
      frame.set(frame_bci, at.bci);
      fill_member_name(Handle(frame->get(frame_member_name)), method);
      frame->get(frame_member_name)->set(member_version, int64_t{at.version});
      if (walk.complete_frame != nullptr) walk.complete_frame(frame, beneath);
    } else if (wants_caller && index == start && caller_sensitive.is_on(method)) {
      raise(errors::kUnsupportedOperation,
            fmt::format("StackWalker::getCallerClass called from @CallerSensitive {}.{}{} method",
                        method.owner->java_name(), method.name, method.descriptor));
    } else {
      frames.put(index, mirror_of(*method.owner));
    }
  });
}

Position until21::position_of_frame(Object* frame) {
  Object* member = frame->get(frame_member_name);
  return {&method_of_member_name(member), static_cast<uint16_t>(frame->get(frame_bci)),
          static_cast<uint16_t>(member->get(member_version))};
}

PEEP_EXPORT jint JVM_MoreStackWalk(JNIEnv* /*env*/, jobject /*walker*/, jlong mode, jlong anchor, jint count,
                                   jint start, jobjectArray frames) {
  return serve(fetch_frames, mode, anchor, count, start, frames);
}

}  // namespace peep::vm
