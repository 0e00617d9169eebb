// JDWP's commands about the session itself: suspending, resuming, and asking for events.
#include <algorithm>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/debugger/stops/stepping.h"

namespace peep::vm::debugger {
namespace {

constexpr uint16_t code_of(CommandSet set, uint8_t number) { return static_cast<uint8_t>(set) << 8 | number; }

enum OwnCommand : uint16_t {
  kSuspendAll = code_of(CommandSet::virtual_machine, 8),
  kResumeAll = code_of(CommandSet::virtual_machine, 9),
  kHoldEvents = code_of(CommandSet::virtual_machine, 15),
  kReleaseEvents = code_of(CommandSet::virtual_machine, 16),
  kSuspend = code_of(CommandSet::thread, 2),
  kResume = code_of(CommandSet::thread, 3),
  kThreadStatus = code_of(CommandSet::thread, 4),
  kSuspendCount = code_of(CommandSet::thread, 12),
  kSetRequest = code_of(CommandSet::event_request, 1),
  kClearRequest = code_of(CommandSet::event_request, 2),
  kClearBreakpoints = code_of(CommandSet::event_request, 3),
};

void bind_location(EventRequest::Location& location) {
  const Method& method = method_with(location.method);
  require(!method.is(acc::kNative | acc::kAbstract), Error::invalid_location);
  const Bytes code = method.code_attribute().bytecode;
  require(location.bci < code.size() && method.owner->state >= Class::State::linked, Error::invalid_location);
  uint32_t bci = 0;
  while (bci < location.bci) bci += decode(code, bci).length;
  require(bci == location.bci, Error::invalid_location);
  location.version = method.owner->version->number;
}

bool is_stepping(Id thread) {
  return std::ranges::any_of(event_requests(), [&](const EventRequest& request) {
    return request.step && request.count != 0 && request.step->thread == thread;
  });
}

void erase_requests(const auto& is_erased) {
  std::erase_if(event_requests(), is_erased);
  ++session->request_changes;
}

int32_t set_request(std::string_view definition) {
  require(event_requests().size() < kMostRequests && definition.size() < kMostRequestBytes, Error::out_of_memory);
  EventRequest request = EventRequest::parse(definition);
  // A class that only the scratch copy has will never run.
  if (request.location && !is_made_in_scratch(request.location->method)) bind_location(*request.location);
  if (request.field != 0 && !is_made_in_scratch(request.field)) request.field_name = field_with(request.field).name;
  if (request.step) {
    erase_requests([&](const EventRequest& old) { return old.step && old.step->thread == request.step->thread; });
    restart_step(request);
  }
  request.id = ++session->last_request_id;
  event_requests().push_back(std::move(request));
  ++session->request_changes;
  return session->last_request_id;
}

// Returns false for a command that is not the session's own.
bool answer_own(const Packet& packet, Reader& in, Writer& out) {
  Suspensions& suspensions = session->suspensions;
  switch (code_of(packet.set, packet.command)) {
    case kSuspendAll:
      suspensions.suspend_all();
      break;
    case kResumeAll:
      suspensions.resume_all();
      break;
    case kHoldEvents:
    case kReleaseEvents:
      session->holds_events = code_of(packet.set, packet.command) == kHoldEvents;
      break;
    case kSuspend:
      suspensions.suspend(in.id());
      break;
    case kResume: {
      const Id resumed = in.id();
      suspensions.resume(resumed, is_stepping(resumed));
      break;
    }
    case kSuspendCount:
      out.i4(suspensions.count_of(in.id()));
      break;
    case kSetRequest:
      out.i4(set_request(packet.body));
      break;
    case kClearRequest: {
      const EventKind kind{in.u1()};
      const int32_t id = in.i4();
      erase_requests([&](const EventRequest& request) { return request.kind == kind && request.id == id; });
      break;
    }
    case kClearBreakpoints:
      erase_requests([](const EventRequest& request) { return request.kind == EventKind::breakpoint; });
      break;
    default:
      return false;
  }
  return true;
}

}  // namespace

Reply answer_debugger(const Packet& packet) {
  try {
    Reader in(packet.body);
    Writer out;
    if (answer_own(packet, in, out)) return {Error::none, out.take()};
    Reply reply = route_command(packet);
    const bool is_status = code_of(packet.set, packet.command) == kThreadStatus && reply.error == Error::none;
    if (is_status) reply.body += out.i4(session->suspensions.count_of(in.id()) != 0 ? 1 : 0).take();
    return reply;
  } catch (const Refusal& refusal) {
    return {refusal.error};
  }
}

void restart_step(EventRequest& request) {
  const std::string origin = ask_shown(Order::step_origin, Writer().id(request.step->thread).take()).value_or("");
  if (origin.empty()) return;  // the thread is yet to be made
  Reader in(origin);
  const std::vector<Id> methods = std::exchange(request.step->origin, StepOrigin::read(in)).methods;
  if (methods != request.step->origin.methods) ++session->request_changes;
  restart_steps();
}

void apply_requests() {
  if (std::exchange(session->applied_changes, session->request_changes) != session->request_changes) revise_probes();
}

}  // namespace peep::vm::debugger
