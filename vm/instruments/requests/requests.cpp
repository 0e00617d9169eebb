#include "vm/instruments/requests/requests.h"

#include <stdexcept>
#include <utility>

#include "stats/control/control_socket.h"
#include "vm/host/waiting/poller.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/spare_descriptors.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

constinit const RequestKind* request_kinds = nullptr;
std::unique_ptr<stats::ControlServer> control_server;

}  // namespace

void answer_request(std::string_view line, std::string& reply) {
  const BorrowedReserve reserve;
  const stats::Request request = stats::Request::parse(line);
  for (const RequestKind* kind = request_kinds; kind != nullptr; kind = kind->next) {
    if (kind->name == request.words.front()) return kind->answer(request, reply);
  }
  throw std::runtime_error("this VM does not know that request");
}

int control_descriptor() { return control_server ? control_server->descriptor() : -1; }

void serve_requests() {
  const FreedDescriptors descriptors;
  control_server->serve();
}

RequestKind::RequestKind(std::string_view first_word, Function answer)
    : name(first_word), answer(answer), next(std::exchange(request_kinds, this)) {}

void open_control_socket() {
  control_server =
      stats::ControlServer::open([](std::string_view line, std::string& reply) { request_handler(line, reply); });
  if (control_server) watch_descriptor(control_server->descriptor(), serve_requests);
}

void close_control_socket() { control_server.reset(); }

}  // namespace peep::vm
