// The requests that the control socket answers, between time slices and on no thread's behalf.
#pragma once

#include <string>
#include <string_view>

#include "stats/control/request.h"
#include "stats/plumbing/json_writer.h"

namespace peep::vm {

// Define one at namespace scope for each kind. `answer` appends to the reply, or throws std::runtime_error to refuse.
// It must not block, allocate on the Java heap or run Java code. A long one uses stats::Progress.
struct RequestKind {
  using Function = void (*)(const stats::Request& request, std::string& reply);
  RequestKind(std::string_view first_word, Function answer);

  std::string_view name;
  Function answer;
  const RequestKind* next;
};

// Appends a reply that is one JSON object on one line. `write_members` takes the stats::JsonWriter.
void reply_with_object(std::string& reply, const auto& write_members) {
  stats::JsonWriter json(reply);
  json.begin_object();
  write_members(json);
  json.end();
  reply += '\n';
}

// Hands the line to its kind.
void answer_request(std::string_view line, std::string& reply);
// What the socket's requests go to. An instrument that shows another process in this one's place passes them on.
inline void (*request_handler)(std::string_view line, std::string& reply) = answer_request;

void open_control_socket();
void close_control_socket();

// For whoever holds the VM up. The descriptor is readable when there are requests to serve, or is negative.
int control_descriptor();
void serve_requests();

}  // namespace peep::vm
