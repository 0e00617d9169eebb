#include "vm/instruments/debugger/stops/stepping.h"

#include <algorithm>
#include <utility>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/instruments/debugger/state/ids.h"

namespace peep::vm::debugger {
namespace {

using Depth = Stride::Depth;

// While a step over or out is under way, any frame above this one is deeper than its origin, which saves counting.
struct Ceiling {
  int32_t request = 0;
  ptrdiff_t height = 0;
} ceiling;

// HotSpot hides the loading and initialising that these cause, and shows that which `new` does.
bool hides_linkage(const Call& call) {
  if (call.code == nullptr) return false;
  const Bytes code = call.code->scopes[call.scope].body->code_attribute().bytecode;
  return is_between(decode(code, call.position.bci).opcode, Opcode::getstatic, Opcode::invokedynamic);
}

class PlaceFinder {
 public:
  void add(const Call& call) {
    if (std::exchange(is_caller_vm_, call.is_called_by_vm) && hides_linkage(call)) ++place_.linkages;
    ++place_.depth;
  }

  Place at(Position innermost) {
    place_.method = id_of(*innermost.method);
    place_.line = innermost.line();
    return place_;
  }

 private:
  Place place_;
  bool is_caller_vm_ = false;
};

Place running_place(const Occurrence& occurrence) {
  PlaceFinder finder;
  for_each_call(frames_of(current_actor()), [&](const Call& call) { finder.add(call); });
  return finder.at(occurrence.at);
}

ptrdiff_t running_height() {
  const FrameRange frames = frames_of(current_actor());
  return frames.top.fp - (frames.floor != nullptr ? frames.floor : current_thread->stack.frame_at(0));
}

EventRequest* step_request_at(const Occurrence& occurrence) {
  if (occurrence.kind != Occurrence::Kind::arrival && occurrence.kind != Occurrence::Kind::throw_) return nullptr;
  for (EventRequest& request : event_requests()) {
    if (request.step && request.count != 0 && request.step->thread == running_thread_id()) return &request;
  }
  return nullptr;
}

// When an exception comes out of a call that is stepped over, the step goes on past the handler's first bytecode, which
// stores it.
void note_throw(Place& from, Depth depth, const Occurrence& thrown) {
  const uint32_t thrower = running_place(thrown).depth - (thrown.at.method->is(acc::kNative) ? 1 : 0);
  from.awaits_handler = thrower > from.depth || depth == Depth::out;
}

bool is_handler(Position position) {
  return std::ranges::count(position.method->code_attribute().handlers, position.bci, &ExceptionHandler::handler) != 0;
}

bool is_done(const EventRequest& request, Depth depth, Place& from, const Place& here, const Occurrence& occurrence) {
  if (here.depth <= from.depth && std::exchange(from.awaits_handler, false) && is_handler(occurrence.at)) return false;
  if (here.depth < from.depth) return true;
  const bool is_by_line = request.step->is_by_line;
  if (here.depth > from.depth) {
    return (depth == Depth::into || from.depth == 0) && here.linkages <= from.linkages &&
           (!is_by_line || here.line >= 0) && request.admits_class(*occurrence.at.method->owner);
  }
  if (occurrence.is_entry || here.method != from.method) return true;
  return depth != Depth::out && (!is_by_line || from.line < 0 || here.line != from.line);
}

}  // namespace

StepOrigin origin_of(const Actor* actor) {
  const Calls calls(actor);
  StepOrigin origin;
  PlaceFinder finder;
  for (const Call& call : calls.list) {
    finder.add(call);
    origin.methods.push_back(id_of(*call.position.method));
  }
  if (!calls.list.empty()) origin.place = finder.at(calls.list.front().position);
  std::ranges::sort(origin.methods);
  origin.methods.erase(std::unique(origin.methods.begin(), origin.methods.end()), origin.methods.end());
  return origin;
}

bool completes_step(const Occurrence& occurrence) {
  EventRequest* request = step_request_at(occurrence);
  if (request == nullptr) return false;
  Stride& step = *request->step;
  const bool is_throw = occurrence.kind == Occurrence::Kind::throw_;
  if (is_throw) note_throw(step.origin.place, step.depth, occurrence);
  if (is_throw || (ceiling.request == request->id && running_height() > ceiling.height)) return false;
  const Place here = running_place(occurrence);
  if (!is_done(*request, step.depth, step.origin.place, here, occurrence)) {
    if (step.depth != Depth::into && here.depth == step.origin.place.depth) ceiling = {request->id, running_height()};
    return false;
  }
  // A step that has ended in a class that it is to skip goes on from there.
  step.origin.place = here;
  restart_steps();
  return request->admits_class(*occurrence.at.method->owner);
}

void restart_steps() { ceiling = {}; }

StepsBehind::Verdict StepsBehind::judge(const Occurrence& occurrence) {
  const EventRequest* request = step_request_at(occurrence);
  if (request == nullptr) return Verdict::no;
  const Stride& step = *request->step;
  if (occurrence.kind == Occurrence::Kind::throw_) {
    if (last_stop_) note_throw(*last_stop_, Depth::into, occurrence);
    return Verdict::no;
  }
  const Place here = running_place(occurrence), &end = step.origin.place;
  if (here.linkages > end.linkages || (step.depth != Depth::into && here.depth > end.depth)) return Verdict::no;
  const bool is_admitted = request->admits_class(*occurrence.at.method->owner);
  if (step.depth == Depth::out) return is_admitted && here.depth < end.depth ? Verdict::stop : Verdict::no;
  if (!last_stop_) {
    if (!is_admitted || (step.is_by_line && here.line < 0)) return Verdict::no;
    last_stop_ = here;
    return occurrence.is_entry || !step.is_by_line ? Verdict::stop : Verdict::unsure;
  }
  if (!is_done(*request, Depth::into, *last_stop_, here, occurrence)) return Verdict::no;
  last_stop_ = here;
  return is_admitted ? Verdict::stop : Verdict::no;
}

}  // namespace peep::vm::debugger
