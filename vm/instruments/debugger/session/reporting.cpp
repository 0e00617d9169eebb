// Sends events.
#include <algorithm>

#include "vm/instruments/debugger/session/session.h"

namespace peep::vm::debugger {
namespace {

class Composite {
 public:
  void add(EventKind kind, int32_t request, std::string_view rest, Policy policy) {
    events_.u1(kind).i4(request).raw(rest);
    ++count_;
    can_wait_ &= kind == EventKind::class_prepare;
    policy_ = std::max(policy_, policy);
  }

  // Unless its count holds the event back.
  void add_for(EventRequest& request, std::string_view rest) {
    if (request.count && (request.count == 0 || --*request.count != 0)) return;
    add(request.kind, request.id, rest, request.policy);
  }

  void send(Id thread, Policy most = Policy::suspends_all) {
    if (count_ == 0) return;
    const Policy policy = std::min(policy_, most);
    if (policy == Policy::suspends_thread && thread != 0) session->suspensions.suspend(thread, true);
    if (policy == Policy::suspends_all) session->suspensions.suspend_all(thread);
    connection->add_events(Writer().u1(policy).count(count_).raw(events_.take()).take());
    if (policy != Policy::suspends_none || !can_wait_) connection->flush();
  }

 private:
  Writer events_;
  size_t count_ = 0;
  bool can_wait_ = true;  // for the end of the slice
  Policy policy_ = Policy::suspends_none;
};

}  // namespace

void report(const std::vector<Match>& matches) {
  if (matches.empty()) return;
  Composite composite;
  for (const Match& match : matches) {
    const std::string rest = Writer().id(match.thread).raw(match.details).take();
    const auto request = std::ranges::find(event_requests(), match.request, &EventRequest::id);
    if (request == event_requests().end()) {
      composite.add(match.kind, 0, rest, Policy::suspends_all);
      continue;
    }
    composite.add_for(*request, rest);
    if (request->count == 0) ++session->request_changes;
    if (request->step && request->count != 0) restart_step(*request);
  }
  composite.send(matches.front().thread);
}

void report_failure() { report(unpack_matches(ask_shown(Order::failure, packed_requests()).value_or(""))); }

void report_aside(EventKind kind, std::string_view details, const Class* cls) {
  Composite composite;
  for (EventRequest& request : event_requests()) {
    const bool is_admitted =
        cls != nullptr ? request.admits_class(*cls) : request.threads.empty() && request.matching.empty();
    if (request.kind == kind && is_admitted) composite.add_for(request, details);
  }
  composite.send(0, Policy::suspends_none);
}

void report_start(bool suspends) {
  Composite composite;
  const Id thread = running_thread_id();
  composite.add(EventKind::vm_start, 0, Writer().id(thread).take(),
                suspends ? Policy::suspends_all : Policy::suspends_none);
  composite.send(thread);
}

void report_end() {
  Composite composite;
  for (EventRequest& request : event_requests()) {
    if (request.kind == EventKind::vm_death) composite.add_for(request, {});
  }
  composite.add(EventKind::vm_death, 0, {}, Policy::suspends_none);
  composite.send(0);
}

}  // namespace peep::vm::debugger
