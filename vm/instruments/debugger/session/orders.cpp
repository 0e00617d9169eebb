#include "vm/instruments/debugger/session/orders.h"

#include "vm/instruments/counters/statistics.h"
#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/copying.h"
#include "vm/instruments/debugger/commands/scratch.h"
#include "vm/instruments/debugger/history/replay.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/stops/matching.h"
#include "vm/instruments/requests/requests.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/library.h"

namespace peep::vm::debugger {
namespace {

constinit Replay replay;

void answer_packed_command(Reader& in, Writer& out) {
  const Packet packet{0, CommandSet{in.u1()}, in.u1(), std::string(in.rest())};
  const Reply reply = answer_command(packet);
  out.number(static_cast<uint16_t>(reply.error), 2).raw(reply.body);
}

// Whether it was answered, and the reply or the reason.
void answer_control_request(std::string_view line, Writer& out) {
  try {
    std::string reply;
    answer_request(line, reply);
    out.u1(true).raw(reply);
  } catch (const std::exception& refusal) {
    out.u1(false).raw(refusal.what());
  }
}

// The thread that is wanted if it has a frame, or else the running one, or else any.
std::vector<Match> stop_some_thread(Id wanted) {
  std::vector<Id> threads{wanted, running_thread_id()};
  for (Object* thread : platform_threads()) threads.push_back(id_of(thread));
  for (const Id thread : threads) {
    if (std::vector<Match> stop = stop_in_place(thread); !stop.empty()) return stop;
  }
  return {};
}

// Debuggers differ in which events they show without having asked for them: VS Code an exception, and IntelliJ a step.
std::vector<Match> failure_matches(const Occurrence& occurrence) {
  if (occurrence.kind != Occurrence::Kind::throw_) return stop_some_thread(0);
  std::vector<Match> matches{as_uncaught(occurrence)};
  if (matches.front().request == 0) std::ranges::copy(stop_some_thread(0), std::back_inserter(matches));
  return matches;
}

void follow_in_replica(const Occurrence& occurrence) {
  const std::optional<Arrival> arrival = replay.follow(occurrence);
  if (!arrival) return;
  send_answer(stats::bytes_of(&*arrival));
  standing_at = &occurrence;
  stand_as_replica();
}

void write_answer(Order order, Reader& in, Writer& out) {
  switch (order) {
    case Order::become_scratch:
      return become_scratch(in.id(), standing_at);
    case Order::command:
      return answer_packed_command(in, out);
    case Order::request:
      return answer_control_request(in.rest(), out);
    case Order::matches: {
      const bool has_stepped = in.flag();
      unpack_requests(in.rest());
      return void(out.raw(pack_matches(matches_of(*standing_at, has_stepped))));
    }
    case Order::stop_in_place:
      return void(out.raw(pack_matches(stop_some_thread(in.id()))));
    case Order::failure:
      if (is_replica()) unpack_requests(in.rest());
      return void(out.raw(pack_matches(failure_matches(*standing_at))));
    case Order::step_origin:
      return origin_of(actor_of(instance_with(in.id(), *thread_class))).write(out);
    case Order::threads:
      for (Object* thread : platform_threads()) out.id(id_of(thread));
      return;
    case Order::statistics: {
      const stats::PagePost post = take_statistics();
      return void(out.raw(stats::bytes_of(&post)));
    }
    case Order::copy_object:
      return void(out.raw(describe_objects(in.id())));
    case Order::note_copies:
      return note_copies(in);
    case Order::scratch_classes:
      for (const std::string& signature : signatures_known_in_scratch()) out.counted(signature);
      return;
    default:
      assert(!"a replica carries the others out by itself");
  }
}

}  // namespace

std::string carry_out(Order order, std::string_view bytes) {
  Reader in(bytes);
  Writer out;
  try {
    write_answer(order, in, out);
  } catch (const Refusal&) {
    return {};
  }
  return out.take();
}

std::string pack_command(const Packet& packet) {
  return Writer().u1(packet.set).u1(packet.command).raw(packet.body).take();
}

Reply unpack_reply(std::string_view answer) {
  Reader in(answer);
  return {static_cast<Error>(in.number(2)), std::string(in.rest())};
}

void stand_as_replica() {
  on_occurrence = follow_in_replica;
  for (;;) {
    const stats::MessageOn<Order> order = await_order();
    if (order.topic != Order::replay) {
      send_answer(carry_out(order.topic, order.bytes));
    } else if (const std::optional<Arrival> arrival = replay.begin(order.bytes, *standing_at)) {
      send_answer(stats::bytes_of(&*arrival));
    } else {
      standing_at = nullptr;
      return;
    }
  }
}

}  // namespace peep::vm::debugger
