// A throw is counted at once as one that nothing caught, and moves to another row when a handler does.
#include "vm/instruments/profiles/throws.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// The row of the exception that each thread has in flight.
using RowsInFlight = std::unordered_map<const Thread*, std::optional<uint32_t>>;

void note_throw(Object* throwable) {
  auto& rows = lasting<ThrowRows>();
  const uint32_t row = rows.number_of({current_place(), name_id(stable_name(throwable->cls()))});
  ++rows.at(row).value;
  lasting<RowsInFlight>()[current_thread] = row;
}

void note_catch(const Code& code, const Code::Catch& handler) {
  const Method& method = code.scopes[0].body->method;
  const uint16_t bci = std::ranges::lower_bound(code.sites, handler.target, {}, &Code::Site::offset)->bci;
  const bool only_unlocks = bci == 0 && method.is(acc::kSynchronized);
  if (only_unlocks) return;
  const std::optional<uint32_t> in_flight = std::exchange(lasting<RowsInFlight>()[current_thread], {});
  if (!in_flight) return;

  auto& rows = lasting<ThrowRows>();
  auto& [uncaught, count] = rows.at(*in_flight);
  --count;
  ++rows[{uncaught.place, uncaught.cls, method_id(method), charged_line(*code.scopes[0].body, bci)}];
}

void forget_if_finished(Thread& thread) {
  if (thread.state == Thread::State::finished) lasting<RowsInFlight>().erase(&thread);
}

}  // namespace

void watch_throws() {
  events::thrown.listen(note_throw);
  events::caught.listen(note_catch);
  events::switching.listen(forget_if_finished);
}

}  // namespace peep::vm
