// `peep direction`.
#include <fmt/core.h>

#include <stdexcept>

#include "stats/plumbing/text.h"
#include "vm/instruments/debugger/history/checkpoints.h"
#include "vm/instruments/debugger/session/orders.h"
#include "vm/instruments/debugger/session/session.h"
#include "vm/instruments/debugger/session/travel.h"
#include "vm/instruments/requests/requests.h"

namespace peep::vm::debugger {
namespace {

const RequestKind kDirectionRequest("direction", [](const stats::Request& request, std::string& reply) {
  if (connection == nullptr) throw std::runtime_error("this VM was started without --debug or -agentlib:jdwp");
  if (session == nullptr) throw std::runtime_error("no debugger is attached");
  if (request.words.size() > 1) {
    if (request.words[1] != "reverse" && request.words[1] != "forward")
      throw std::runtime_error("expected reverse or forward");
    session->is_reversed = request.words[1] == "reverse";
    session->refusals = 0;
    if (session->is_reversed && session->viewer == nullptr && session->is_held() && standing_at != nullptr)
      prepare_to_travel();
  }
  const bool is_past = session->viewer != nullptr;
  if (request.as_json) {
    return reply_with_object(reply, [&](stats::JsonWriter& json) {
      json.members({{"direction", session->is_reversed ? "reverse" : "forward"},
                    {"shows", is_past ? "past" : "present"},
                    {"history_starts_at", start_of_history()}});
    });
  }
  reply += fmt::format("Step and continue run {}. The debugger shows the {}.\nIt cannot go back past {}.\n",
                       session->is_reversed ? "backwards" : "forwards", is_past ? "past" : "present",
                       stats::escape_for_terminal(start_of_history()));
});

}  // namespace
}  // namespace peep::vm::debugger
