// A thread's calls as the class files have them, each with the real frame that it lies in.
#pragma once

#include <optional>
#include <vector>

#include "vm/runtime/threads/thread.h"

namespace peep::vm::debugger {

// A site stands for a step of the translator's, and a `nop` has none. While the running thread is stopped at a probe,
// this is the bytecode that the probe is for.
inline std::optional<uint16_t> probed_bci;

struct Call {
  Frame frame;
  const Code* code;  // null in a native method, or one that has not begun
  uint8_t scope;
  Position position;
  bool is_called_by_vm;  // and not by the bytecode of the call beneath it
};

// Innermost first. Good until Java code next runs.
template <class Visit>
void for_each_call(FrameRange frames, Visit visit) {
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    Method* method = frame.method();
    // The linkers that the VM has made are in no class file.
    if (method == nullptr || method->index() >= method->owner->methods.size()) continue;
    const bool is_called_by_vm = frame.caller().method() == nullptr;
    const Code* code = frame.code();
    if (code == nullptr) {
      visit(Call{frame, nullptr, 0, Position::at_start_of(*method), is_called_by_vm});
      continue;
    }
    Code::Site site = frame.site(*code);
    for (;; site.bci = code->scopes[site.scope].caller_bci, site.scope = code->scopes[site.scope].caller) {
      const Position position = Position::in(*code->scopes[site.scope].body, site.bci);
      visit(Call{frame, code, site.scope, position, is_called_by_vm && site.scope == 0});
      if (site.scope == 0) break;
    }
  }
}

class Calls {
 public:
  // Null has none.
  explicit Calls(const Actor* actor);
  Calls(const Calls&) = delete;
  Calls& operator=(const Calls&) = delete;

  std::vector<Call> list;

  // Whether the frames are only a copy, of an unmounted thread's.
  bool is_copy() const { return copy_.has_value(); }

 private:
  std::optional<Stack> copy_;
};

}  // namespace peep::vm::debugger
