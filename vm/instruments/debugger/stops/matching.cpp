#include "vm/instruments/debugger/stops/matching.h"

#include <algorithm>

#include "vm/instruments/debugger/state/allocation_numbers.h"
#include "vm/instruments/debugger/state/calls.h"
#include "vm/instruments/debugger/state/locals.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/jdk/common/thread_objects.h"

namespace peep::vm::debugger {
namespace {

using Kind = Occurrence::Kind;

std::optional<Position> find_handler(const Class& thrown) {
  for (const Call& call : Calls(&current_actor()).list) {
    if (call.code == nullptr) continue;
    const Body& body = *call.code->scopes[call.scope].body;
    for (const ExceptionHandler& handler : body.code_attribute().handlers) {
      if (call.position.bci < handler.start || call.position.bci >= handler.end) continue;
      const auto names = [&] { return "L" + std::string(body.version.pool().class_name(handler.catch_class)) + ";"; };
      if (handler.catch_class == 0 || is_assignable(thrown, names())) return Position::in(body, handler.handler);
    }
  }
  return std::nullopt;
}

bool is_of_kind(const EventRequest& request, const Occurrence& occurrence, bool has_stepped) {
  const Kind kind = occurrence.kind;
  switch (request.kind) {
    case EventKind::step:
      return has_stepped && request.step->thread == running_thread_id();
    case EventKind::breakpoint:
      return kind == Kind::arrival;
    case EventKind::method_entry:
      return kind == Kind::entry || occurrence.is_entry;
    case EventKind::method_exit:
    case EventKind::method_exit_with_value:
      return kind == Kind::exit;
    case EventKind::field_access:
    case EventKind::field_modification:
      return kind == Kind::access && occurrence.is_store == (request.kind == EventKind::field_modification) &&
             id_of(*occurrence.field) == request.field;
    case EventKind::exception:
      return kind == Kind::throw_;
    case EventKind::class_prepare:
      return kind == Kind::class_linked;
    case EventKind::thread_start:
      return kind == Kind::thread_start || kind == Kind::virtual_thread_start;
    case EventKind::thread_death:
      return kind == Kind::thread_end;
    default:
      return false;
  }
}

bool is_at(const EventRequest::Location& wanted, const Occurrence& occurrence) {
  const Position& at = occurrence.at;
  return occurrence.is_located() && wanted.bci == at.bci && wanted.method == id_of(*at.method) &&
         at.version == wanted.version && at.version == at.method->owner->version->number;
}

bool admits_exception_class(const EventRequest& request, const Class& thrown) {
  const Class* wanted = find_class_with(request.exception_class);
  return request.exception_class == 0 || (wanted != nullptr && thrown.is_subtype_of(*wanted));
}

bool admits_exception(const EventRequest& request, const Class& thrown) {
  if (!admits_exception_class(request, thrown)) return false;
  if (request.wants_caught == request.wants_uncaught) return request.wants_caught;
  return find_handler(thrown).has_value() == request.wants_caught;
}

// As on HotSpot, whatever is static passes.
bool admits_instance(Id wanted, const Occurrence& occurrence) {
  if (occurrence.kind == Kind::access) return occurrence.object == nullptr || id_of(occurrence.object.get()) == wanted;
  const Calls calls(&current_actor());
  return calls.list.empty() || calls.list.front().position.method->is(acc::kStatic) ||
         id_of(receiver_of(calls.list.front(), current_actor())) == wanted;
}

bool admits(const EventRequest& request, const Occurrence& occurrence) {
  if (request.location && !is_at(*request.location, occurrence)) return false;
  const Class* cls = occurrence.is_located() ? occurrence.at.method->owner : occurrence.cls;
  return (cls == nullptr || request.admits_class(*cls)) &&
         (request.wants_virtual_threads || !current_actor().is_virtual) &&
         std::ranges::all_of(request.threads, [](Id thread) { return thread == running_thread_id(); }) &&
         std::ranges::all_of(request.instances, [&](Id instance) { return admits_instance(instance, occurrence); }) &&
         (occurrence.kind != Kind::throw_ || admits_exception(request, occurrence.object->cls()));
}

std::string details_of(EventKind kind, const Occurrence& occurrence) {
  Writer out;
  if (occurrence.is_located()) write_location(out, occurrence.at);
  if (occurrence.kind == Kind::access) {
    write_type(out, *occurrence.field->owner);
    out.id(id_of(*occurrence.field));
  }
  if (occurrence.kind == Kind::access || occurrence.kind == Kind::throw_) write_object(out, occurrence.object);
  if (kind == EventKind::field_modification || kind == EventKind::method_exit_with_value) {
    write_value(out, occurrence.type, occurrence.value());
  } else if (kind == EventKind::exception) {
    const std::optional<Position> handler = find_handler(occurrence.object->cls());
    handler ? write_location(out, *handler) : write_no_location(out);
  } else if (kind == EventKind::class_prepare) {
    write_type(out, *occurrence.cls);
    out.text(signature_of(*occurrence.cls)).i4(status_of(*occurrence.cls));
  }
  return out.take();
}

}  // namespace

std::vector<Match> matches_of(const Occurrence& occurrence, bool has_stepped) {
  std::vector<Match> matches;
  for (const EventRequest& request : event_requests()) {
    if (request.count == 0 || !is_of_kind(request, occurrence, has_stepped) || !admits(request, occurrence)) continue;
    if (const Id thread = running_thread_id(); thread != 0) {
      matches.push_back({request.id, request.kind, thread, details_of(request.kind, occurrence)});
    }
  }
  // An entry comes before a step, and that before a breakpoint.
  std::ranges::stable_sort(
      matches, {}, [](const Match& match) { return match.kind == EventKind::method_entry ? EventKind{} : match.kind; });
  return matches;
}

Match as_uncaught(const Occurrence& thrown) {
  const auto wanting = std::ranges::find_if(event_requests(), [&](const EventRequest& request) {
    return request.kind == EventKind::exception && request.wants_uncaught && request.policy != Policy::suspends_none &&
           !request.count && admits_exception_class(request, thrown.object->cls());
  });
  return {wanting != event_requests().end() ? wanting->id : 0, EventKind::exception, running_thread_id(),
          details_of(EventKind::exception, thrown)};
}

std::vector<Match> stop_in_place(Id thread) {
  Object* object = object_numbered(thread);
  const Calls calls(object != nullptr && object->cls().is_thread ? actor_of(object) : nullptr);
  if (calls.list.empty()) return {};
  Writer out;
  write_location(out, calls.list.front().position);
  return {{0, EventKind::step, thread, out.take()}};
}

std::string pack_matches(const std::vector<Match>& matches) {
  Writer out;
  for (const Match& match : matches) out.i4(match.request).u1(match.kind).id(match.thread).counted(match.details);
  return out.take();
}

std::vector<Match> unpack_matches(std::string_view packed) {
  std::vector<Match> matches;
  for (Reader in(packed); !in.rest().empty();) {
    matches.push_back({in.i4(), EventKind{in.u1()}, in.id(), std::string(in.text())});
  }
  return matches;
}

}  // namespace peep::vm::debugger
