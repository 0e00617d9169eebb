#include "vm/instruments/debugger/stops/requests.h"

#include <algorithm>

#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/library/expectation.h"

namespace peep::vm::debugger {
namespace {

enum class Modifier : uint8_t {
  count = 1,
  conditional,
  thread,
  class_,
  class_match,
  class_exclude,
  location,
  exception,
  field,
  step,
  instance,
  source_name,
  platform_threads,
};

bool can_be_requested(EventKind kind) {
  using enum EventKind;
  require(kind < first_of_monitors || kind > last_of_monitors, Error::not_implemented);
  constexpr EventKind kKinds[] = {step,          breakpoint,   exception,          thread_start,          thread_death,
                                  class_prepare, class_unload, field_access,       method_entry,          method_exit,
                                  vm_start,      vm_death,     field_modification, method_exit_with_value};
  return std::ranges::count(kKinds, kind) != 0;
}

Stride read_stride(Reader& in) {
  const Id thread = in.id();
  const uint64_t size = in.number(4), depth = in.number(4);
  require(size <= 1 && depth <= static_cast<uint64_t>(Stride::Depth::out), Error::illegal_argument);
  return {thread, size == 1, static_cast<Stride::Depth>(depth)};
}

void read_modifier(Reader& in, EventRequest& request) {
  switch (Modifier{in.u1()}) {
    case Modifier::count:
      request.count = in.i4();
      return require(request.count > 0, Error::invalid_count);
    case Modifier::thread:
      return request.threads.push_back(in.id());
    case Modifier::class_:
      return request.classes.push_back(in.id());
    case Modifier::class_match:
      return request.matching.push_back(slashed(in.text()));
    case Modifier::class_exclude:
      return request.excluded.push_back(slashed(in.text()));
    case Modifier::location:
      in.take(1 + sizeof(Id));  // the method's id has its class's in it
      request.location = {in.id(), in.id()};
      return;
    case Modifier::exception:
      request.exception_class = in.id();
      request.wants_caught = in.flag();
      request.wants_uncaught = in.flag();
      return;
    case Modifier::field:
      in.id();
      request.field = in.id();
      return;
    case Modifier::step:
      request.step = read_stride(in);
      return;
    case Modifier::instance:
      return request.instances.push_back(in.id());
    case Modifier::platform_threads:
      request.wants_virtual_threads = false;
      return;
    case Modifier::conditional:
    case Modifier::source_name:
      throw Refusal{Error::not_implemented};
  }
  throw Refusal{Error::illegal_argument};
}

}  // namespace

StepOrigin StepOrigin::read(Reader& in) {
  StepOrigin origin{{static_cast<uint32_t>(in.i4()), static_cast<uint32_t>(in.i4()), in.id(), in.i4()}};
  origin.methods.resize(in.count());
  std::ranges::generate(origin.methods, [&] { return in.id(); });
  return origin;
}

void StepOrigin::write(Writer& out) const {
  out.i4(place.depth).i4(place.linkages).id(place.method).i4(place.line);
  out.list(methods, [&](Id method) { out.id(method); });
}

EventRequest EventRequest::parse(std::string_view definition) {
  Reader in(definition);
  EventRequest request{.definition = std::string(definition), .kind = EventKind{in.u1()}, .policy = Policy{in.u1()}};
  require(can_be_requested(request.kind), Error::invalid_event_type);
  require(request.policy <= Policy::suspends_all, Error::illegal_argument);
  for (size_t left = in.count(); left > 0; --left) read_modifier(in, request);
  const bool is_for_field = request.kind == EventKind::field_access || request.kind == EventKind::field_modification;
  require((request.kind == EventKind::step) == request.step.has_value() && is_for_field == (request.field != 0) &&
              (request.kind != EventKind::breakpoint || request.location),
          Error::illegal_argument);
  return request;
}

bool EventRequest::admits_class(const Class& cls) const {
  const auto matches = [&](const std::string& pattern) { return matches_pattern(pattern, cls.name); };
  const auto is_above = [&](Id type) {
    const Class* found = find_class_with(type);
    return found != nullptr && cls.is_subtype_of(*found);
  };
  return std::ranges::all_of(matching, matches) && std::ranges::none_of(excluded, matches) &&
         std::ranges::all_of(classes, is_above);
}

std::vector<EventRequest>& event_requests() { return lasting<std::vector<EventRequest>>(); }

std::string packed_requests() {
  Writer out;
  for (const EventRequest& request : event_requests()) {
    if (request.count == 0) continue;
    out.counted(request.definition).i4(request.id).counted(request.field_name);
    if (request.location) out.i4(request.location->version);
    if (request.step) request.step->origin.write(out);
  }
  return out.take();
}

void unpack_requests(std::string_view packed) {
  event_requests().clear();
  for (Reader in(packed); !in.rest().empty();) {
    EventRequest& request = event_requests().emplace_back(EventRequest::parse(in.text()));
    request.id = in.i4();
    request.field_name = in.text();
    if (request.location) request.location->version = in.i4();
    if (request.step) request.step->origin = StepOrigin::read(in);
  }
}

}  // namespace peep::vm::debugger
