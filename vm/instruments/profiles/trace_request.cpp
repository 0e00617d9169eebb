// The `trace` request, by which the live monitor starts and stops the allocation trace.
#include <stdexcept>

#include "vm/instruments/profiles/allocation_trace.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/requests/requests.h"

namespace peep::vm {
namespace {

const RequestKind kTraceRequest("trace", [](const stats::Request& request, std::string& reply) {
  const std::vector<std::string>& words = request.words;
  if (words.size() == 3 && words[1] == "start" && words[2].starts_with('/')) {
    start_trace(words[2], /*may_replace=*/false);
  } else if (words.size() == 2 && words[1] == "stop") {
    stop_trace();
  } else if (words.size() != 1) {
    throw std::runtime_error("expected trace start ABSOLUTE-PATH, or trace stop");
  }
  reply_with_object(reply, [](stats::JsonWriter& json) {
    json.members({{"path", is_tracing ? stats::JsonValue(trace_path()) : nullptr},
                  {"lines", trace_lines()},
                  {"failure", stats::JsonValue::null_if_empty(trace_failure())},
                  {"excluded_area", is_area_in_focus("young") ? stats::JsonValue(nullptr) : "young"}});
  });
});

}  // namespace
}  // namespace peep::vm
