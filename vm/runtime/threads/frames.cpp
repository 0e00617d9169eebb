#include "vm/runtime/threads/frames.h"

#include <fmt/core.h>

#include <algorithm>

#include "stats/plumbing/text.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {

Code* Frame::code() const {
  if (method() == nullptr) return nullptr;
  const auto find_in = [&](Code* code) {
    while (code != nullptr && !code->contains(pc)) code = code->previous.get();
    return code;
  };
  const auto find_in_body = [&](const Body& body) {
    Code* code = find_in(body.code());
    return code != nullptr ? code : find_in(body.retired_code());
  };
  Code* code = method()->body != nullptr ? find_in_body(*method()->body) : nullptr;
  for (const Body* old = method()->old_bodies; code == nullptr && old != nullptr; old = old->older) {
    code = find_in_body(*old);
  }
  return code;
}

Code::Site Frame::site(const Code& running) const {
  const Code::Site& site = running.site_at(pc);
  return (reinterpret_cast<uintptr_t>(pc) & kInlinedCallsEnded) != 0 ? running.outermost(site) : site;
}

uint32_t Frame::slots() const {
  if (const Code* running = code()) return running->frame_slots;
  return method() != nullptr ? method()->argument_count : kEntrySlots;
}

Frame Frame::caller() const {
  const Instruction* address = frame_return_address(fp);
  if (method() == nullptr) return {address != nullptr ? fp - fp[kEntryDistance].bits : nullptr, address};
  const CallTail& tail = CallTail::before(address);
  return {advance_bytes(fp, -ptrdiff_t{tail.frame_offset}), &tail};
}

FrameRange frames_of(const Actor& actor) {
  const Thread& thread = *actor.carrier;
  if (thread.actor == &thread) return {thread.stack.top()};
  const auto mount = std::ranges::find_if(thread.mounts, [](const Mount& one) { return one.continuation->is_virtual; });
  Slot* border = thread.stack.frame_at(mount->frame_index);
  return actor.is_virtual ? FrameRange{thread.stack.top(), border} : FrameRange{{border, nullptr}};
}

CallStack::CallStack(const Stack& stack) : CallStack(FrameRange{stack.top()}) {}

CallStack::CallStack(FrameRange frames) : frame_(frames.top), floor_(frames.floor) { enter_frame(); }

void CallStack::enter_frame() {
  while (frame_.fp != nullptr && frame_.method() == nullptr) frame_ = frame_.caller();
  if (frame_.fp == floor_) frame_.fp = nullptr;
  if (frame_.fp == nullptr) return;
  code_ = frame_.code();
  if (code_ == nullptr) {
    scope_ = 0;
    position_ = Position::at_start_of(*frame_.method());
    return;
  }
  const Code::Site site = frame_.site(*code_);
  scope_ = site.scope;
  position_ = Position::in(*code_->scopes[scope_].body, site.bci);
}

void CallStack::operator++() {
  if (scope_ == 0) {
    frame_ = frame_.caller();
    return enter_frame();
  }
  const Code::Scope& inlined = code_->scopes[scope_];
  scope_ = inlined.caller;
  position_ = Position::in(*code_->scopes[scope_].body, inlined.caller_bci);
}

int Position::line() const {
  const ClassVersion* found = class_version();
  return found != nullptr ? found->line_of(*method, bci) : -1;
}

std::string_view Position::source_file() const {
  const ClassVersion* found = class_version();
  return found != nullptr ? found->source_file() : std::string_view();
}

std::string format_position(Position position) {
  const Method& method = *position.method;
  std::string place(method.is(acc::kNative) ? "Native Method" : position.source_file());
  if (place.empty()) {
    place = "Unknown Source";
  } else if (const int line = position.line(); line >= 0) {
    place += ":" + std::to_string(line);
  }
  const std::string call = fmt::format("{}.{}({})", method.owner->java_name(), method.name, place);
  return "\tat " + stats::escape_for_terminal(call) + "\n";
}

}  // namespace peep::vm
