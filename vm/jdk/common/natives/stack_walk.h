// What every JDK's java.lang.StackWalker needs. A walk records the calls once, and hands them out in the batches that
// the library asks for. The frames stay where they are until it ends, which keeps their classes loaded.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

constexpr std::string_view kAbstractWalker = "java/lang/StackStreamFactory$AbstractStackWalker";

// Its address is the library's "anchor", which the library uses only on this thread and within `run`.
class StackWalk {
 public:
  // The modes of StackStreamFactory.
  static constexpr int64_t kClassesOnly = 0x2, kShowHidden = 0x20, kLiveFrames = 0x100;

  static StackWalk& at(int64_t anchor) { return *reinterpret_cast<StackWalk*>(anchor); }
  int64_t anchor() const { return reinterpret_cast<int64_t>(this); }

  // Begins again with these calls, less the walker's own.
  void follow(CallStack calls);
  void skip(int32_t count) { next_ += count; }

  // Fills the buffer from `start` up to `end`, or until the calls run out, and returns the index after the last. `fill`
  // takes an index, a position, and the number of calls beneath it.
  int32_t fill_batch(const Handle& buffer, int32_t start, int32_t end, bool shows_hidden,
                     const std::function<void(int32_t, Position, int32_t)>& fill);

  // Hands over to the library, with the first batch in its buffer.
  Object* run(const Handle& walker, int32_t skip, int32_t count, int32_t start, int32_t end);

  // For a live frame's object, with the number of calls beneath it.
  void (*complete_frame)(const Handle&, int32_t) = nullptr;

 private:
  std::vector<Position> positions_;
  size_t next_ = 0;
};

[[noreturn]] void refuse_live_frames();

}  // namespace peep::vm
