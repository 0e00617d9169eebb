// java.lang.StackWalker, whose frames have a class or a resolved method.
#include "vm/jdk/common/annotations.h"
#include "vm/jdk/common/natives/member_names.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/jdk25/jdk25.h"
#include "vm/jdk/since21/continuations.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

// Among a frame's flags, which are a MemberName's up to the mask.
constexpr int32_t kHiddenMember = 0x400000, kMemberFlags = 0xFFFFFF;

constexpr std::string_view kFrame = "java/lang/StackFrameInfo";
const KnownField<Object*> frame_target{"java/lang/ClassFrameInfo", "classOrMemberName"};
const KnownField<int32_t> frame_flags{"java/lang/ClassFrameInfo", "flags"};
const KnownField<Object*> frame_name{kFrame, "name"};
const KnownField<Object*> frame_type{kFrame, "type"};
const KnownField<int32_t> frame_bci{kFrame, "bci"};

// A frame's ResolvedMethodName is its own and is never called, so it has room for the version above the method.
constexpr unsigned kVersionShift = 48;

uint64_t target_of_frame(Object* frame) { return frame->get(frame_target)->get(resolved_method_target); }

Method& method_of_frame(Object* frame) {
  return *reinterpret_cast<Method*>(target_of_frame(frame) & ((uint64_t{1} << kVersionShift) - 1));
}

void fill_frame(const Handle& frame, Position position, bool is_class_only) {
  Method& method = *position.method;
  frame.set(frame_flags, (frame->get(frame_flags) & ~kMemberFlags) | modifiers_of(method) |
                             (caller_sensitive.is_on(method) ? kCallerSensitive : 0) |
                             (method.is_hidden() ? kHiddenMember : 0));
  frame.set(frame_target, is_class_only ? mirror_of(*method.owner) : new_resolved_method(method));
  if (is_class_only) return;
  frame.set(frame_bci, position.bci);
  const uint64_t target = target_of_frame(frame) | uint64_t{position.version} << kVersionShift;
  frame->get(frame_target)->set(resolved_method_target, static_cast<int64_t>(target));
}

// Returns how many it has filled.
int32_t fetch_frames(Object* /*walker*/, int32_t mode, int64_t anchor, int32_t /*last_count*/, int32_t end,
                     int32_t start, const Handle& frames) {
  const auto fill = [&](int32_t index, Position position, int32_t /*calls_beneath*/) {
    fill_frame(Handle(frames.array()->at(index)), position, (mode & StackWalk::kClassesOnly) != 0);
  };
  return StackWalk::at(anchor).fill_batch(frames, start, end, (mode & StackWalk::kShowHidden) != 0, fill) - start;
}

Object* walk_stack(const Handle& walker, int32_t mode, int32_t skip, Object* scope, Object* continuation, int32_t end,
                   int32_t start, const Handle& frames) {
  if ((mode & StackWalk::kLiveFrames) != 0) refuse_live_frames();
  StackWalk walk;
  follow_continuation(walk, scope, continuation);
  walk.skip(skip);
  const int32_t count = fetch_frames(walker, mode, walk.anchor(), 0, end, start, frames);
  return walk.run(walker, skip, count, start, start + count);
}

void expand_frame(const Handle& frame) {
  const Method& method = method_of_frame(frame);
  if (frame->get(frame_name) == nullptr) {
    const Linkage linkage;  // since it allocates only if nothing has interned the name yet
    frame.set(frame_name, intern(method.name));
  }
  if (frame->get(frame_type) == nullptr) frame.set(frame_type, new_string(method.descriptor));
}

constexpr BuiltinMethod kWalkerMethods[] = {
    builtin<walk_stack>("callStackWalk",
                        "(IILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)"
                        "Ljava/lang/Object;"),
    builtin<fetch_frames>("fetchStackFrames", "(IJIII[Ljava/lang/Object;)I"),
};
constexpr BuiltinMethod kFrameMethods[] = {builtin<expand_frame>("expandStackFrameInfo")};

const BuiltinClass walker_builtins(kAbstractWalker, kWalkerMethods);
const BuiltinClass frame_builtins(kFrame, kFrameMethods);

}  // namespace

Position jdk25_position_of_frame(Object* frame) {
  return {&method_of_frame(frame), static_cast<uint16_t>(frame->get(frame_bci)),
          static_cast<uint16_t>(target_of_frame(frame) >> kVersionShift)};
}

// Its method is a builtin.
PEEP_UNSUPPORTED(JVM_ExpandStackFrameInfo)

}  // namespace peep::vm
