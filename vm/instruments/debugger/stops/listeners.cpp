#include "vm/instruments/debugger/stops/listeners.h"

#include <vector>

#include "vm/instruments/debugger/stops/occurrence.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/jdk/since21/scheduling.h"
#include "vm/runtime/events.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm::debugger {
namespace {

struct HasStarted : std::vector<bool> {};  // by serial

template <Occurrence::Kind kKind>
void announce_plain() {
  if (on_occurrence != nullptr) announce({.kind = kKind});
}

void announce_slice() {
  announce_plain<Occurrence::Kind::slice_start>();
  const Thread& thread = *current_thread;
  auto& has_started = lasting<HasStarted>();
  if (thread.serial >= has_started.size()) has_started.resize(2 * thread.serial);
  if (has_started[thread.serial] || thread.object == Ref::null) return;
  has_started[thread.serial] = true;
  announce_plain<Occurrence::Kind::thread_start>();
}

void announce_throw() {
  if (on_occurrence == nullptr) return;
  const CallStack calls(frames_of(current_actor()));
  if (!(calls != calls.end())) return;
  Occurrence thrown{.kind = Occurrence::Kind::throw_, .at = *calls};
  thrown.object = object_at(current_thread->exception);
  announce(thrown);
}

}  // namespace

void listen_for_occurrences() {
  using Kind = Occurrence::Kind;
  events::slice_began.listen(announce_slice);
  events::idle.listen(announce_plain<Kind::idleness>);
  events::thread_leaving.listen(announce_plain<Kind::thread_end>);
  landmarks::virtual_thread_beginning.listen(announce_plain<Kind::virtual_thread_start>);
  landmarks::virtual_thread_ending.listen(announce_plain<Kind::thread_end>);
  events::collection_ended.listen([](gc::Collection /*kind*/) { ++collections_ended; });
  events::exception_pending.listen(announce_throw);
  events::class_linked.listen([](Class& cls) { announce({.kind = Kind::class_linked, .cls = &cls}); });
}

}  // namespace peep::vm::debugger
