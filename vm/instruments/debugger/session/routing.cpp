// Which process answers: the VM itself, the viewer or the scratch copy.
#include <fmt/core.h>
#include <poll.h>

#include <cerrno>
#include <stdexcept>

#include "vm/instruments/counters/publishing.h"
#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/copying.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/requests/requests.h"

namespace peep::vm::debugger {
namespace {

constexpr int kSecondsToEvaluate = 10;

std::shared_ptr<Replica> fork_scratch() {
  static uint64_t generation = 0;
  std::shared_ptr<Replica> copy = session->viewer != nullptr ? session->viewer->fork() : Replica::of_this_process();
  if (is_replica()) stand_as_replica();
  return copy != nullptr && copy->ask(Order::become_scratch, Writer().id(++generation).take()) ? copy : nullptr;
}

Reply ask_scratch(const Packet& packet) {
  if (session->scratch == nullptr) session->scratch = fork_scratch();
  require(session->scratch != nullptr, Error::out_of_memory);
  session->scratch->tell(Order::command, pack_command(packet));
  pollfd answer{session->scratch->descriptor(), POLLIN, 0};
  const bool is_in_time = TEMP_FAILURE_RETRY(poll(&answer, 1, kSecondsToEvaluate * 1000)) > 0;
  if (const auto bytes = is_in_time ? session->scratch->await_answer() : std::nullopt) return unpack_reply(*bytes);
  session->scratch = nullptr;
  stats::print_message(is_in_time ? "an evaluation has ended the copy of the VM that it ran in"
                                  : fmt::format("an evaluation was given up after {} s", kSecondsToEvaluate));
  return {Error::internal};
}

Reply ask_moment(const Packet& packet) {
  if (session->viewer == nullptr) return answer_command(packet);
  const std::optional<std::string> answer = session->viewer->ask(Order::command, pack_command(packet));
  return answer ? unpack_reply(*answer) : Reply{Error::internal};
}

bool is_not_there(Error error) {
  return error == Error::invalid_object || error == Error::invalid_class || error == Error::invalid_method;
}

Reply ask_first(const Packet& packet, Command::Scope scope) {
  using enum Command::Scope;
  if (scope == scratch) return {Error::needs_scratch};
  if (scope == present) return answer_command(packet);
  const bool is_for_frame = scope == frames || packet.set == CommandSet::frame;
  if (is_for_frame) require(session->suspensions.count_of(Reader(packet.body).id()) != 0, Error::thread_not_suspended);
  Reply reply = ask_moment(packet);
  if (scope == lasting && session->viewer != nullptr && is_not_there(reply.error)) return answer_command(packet);
  if (scope != change) return reply;
  if (reply.error == Error::none && session->scratch != nullptr) ask_scratch(packet);
  if (reply.error == Error::access_denied && session->viewer != nullptr)
    stats::print_message("the past cannot be changed");
  return reply;
}

// When any class is unloaded, JDI asks for the signatures of all that it has met, and does not survive an error.
Reply name_gone_class(const Packet& packet) {
  constexpr uint8_t kSignature = 1, kWithGeneric = 13;
  const bool is_asked =
      packet.set == CommandSet::reference_type && (packet.command == kSignature || packet.command == kWithGeneric);
  require(is_asked && is_of_class(Reader(packet.body).id()), Error::invalid_class);
  Writer out;
  out.text("L<gone>;");
  if (packet.command == kWithGeneric) out.text("");
  return {Error::none, out.take()};
}

// The debugger's list of threads follows their events.
void show_threads() {
  const auto threads_in = [](const std::string& answer) {
    std::set<Id> threads;
    for (Reader in(answer); !in.rest().empty();) threads.insert(in.id());
    return threads;
  };
  const std::set<Id> before =
      session->threads_shown ? *session->threads_shown : threads_in(carry_out(Order::threads, {}));
  const std::set<Id> now = threads_in(ask_shown(Order::threads).value_or(""));
  for (const Id thread : before) {
    if (!now.contains(thread)) report_aside(EventKind::thread_death, Writer().id(thread).take());
  }
  for (const Id thread : now) {
    if (!before.contains(thread)) report_aside(EventKind::thread_start, Writer().id(thread).take());
  }
  session->threads_shown = session->viewer != nullptr ? std::optional(now) : std::nullopt;
}

// A fork of the viewer answers, since a request may leave its mark.
void answer_for_shown(std::string_view line, std::string& reply) {
  const bool is_past = session != nullptr && session->viewer != nullptr;
  if (!is_past || line.starts_with("direction")) return answer_request(line, reply);
  const bool is_meant_to_last = line.starts_with("mark") || line.starts_with("trace st");
  const std::shared_ptr<Replica> copy = is_meant_to_last ? nullptr : session->viewer->fork();
  const std::optional<std::string> answer = copy != nullptr ? copy->ask(Order::request, line) : std::nullopt;
  if (!answer) throw std::runtime_error("the debugger shows the past, which cannot be changed");
  if (answer->front() == 0) throw std::runtime_error(answer->substr(1));
  reply += std::string_view(*answer).substr(1);
}

}  // namespace

std::optional<std::string> ask_shown(Order order, std::string_view bytes) {
  return session->viewer != nullptr ? session->viewer->ask(order, bytes) : carry_out(order, bytes);
}

Reply route_command(const Packet& packet) {
  const Command* command = find_command(packet.set, packet.command);
  require(command != nullptr, Error::not_implemented);
  Reply reply = ask_first(packet, command->scope);
  if (reply.error == Error::needs_scratch) reply = ask_scratch(packet);
  return reply.error == Error::invalid_class ? name_gone_class(packet) : reply;
}

// The debugger would otherwise take them for the classes that the program may yet load by those names.
void end_scratch() {
  if (session->scratch == nullptr) return;
  const std::string classes = std::exchange(session->scratch, nullptr)->ask(Order::scratch_classes).value_or("");
  for (Reader in(classes); !in.rest().empty();) report_aside(EventKind::class_unload, Writer().text(in.text()).take());
}

void show(std::shared_ptr<Replica> viewer, const Moment& moment) {
  const bool stays_at_present = viewer == nullptr && session->viewer == nullptr;
  end_scratch();
  session->viewer = std::move(viewer);
  session->shown = moment;
  if (!stays_at_present) show_threads();
  if (const std::optional<std::string> post = ask_shown(Order::statistics)) {
    show_on_page(stats::MessageOn<Order>{Order::answer, *post}.value<stats::PagePost>());
  }
}

void route_requests() {
  request_handler = answer_for_shown;
  order_scratch = [](Order order, std::string_view bytes) {
    return session->scratch != nullptr ? session->scratch->ask(order, bytes) : std::nullopt;
  };
}

}  // namespace peep::vm::debugger
