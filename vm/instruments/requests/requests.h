// The requests that the control socket answers, between time slices and on no thread's behalf.
#pragma once

#include <string>
#include <string_view>

#include "stats/control/request.h"

namespace peep::vm {

// Define one at namespace scope for each kind. `answer` appends to the reply, or throws std::runtime_error to refuse.
// It must not block, allocate on the Java heap or run Java code. A long one uses stats::Progress.
struct RequestKind {
  using Answer = void (*)(const stats::Request& request, std::string& reply);
  RequestKind(std::string_view first_word, Answer answer);

  std::string_view name;
  Answer answer;
  const RequestKind* next;
};

void open_control_socket();
void close_control_socket();

}  // namespace peep::vm
