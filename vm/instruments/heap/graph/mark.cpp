#include "vm/instruments/heap/graph/mark.h"

#include <stdexcept>

#include "gc/fates.h"
#include "vm/instruments/heap/native/blocks.h"
#include "vm/instruments/profiles/births.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

std::optional<Mark> the_mark;

void move_mark(const gc::Fates& fates) { the_mark->first_object = fates.boundary_destination(the_mark->first_object); }

const RequestKind kMarkRequest("mark", [](const stats::Request& request, std::string& reply) {
  const bool sets = request.words.size() == 1;
  if (!sets && request.words != std::vector<std::string>{"mark", "clear"})
    throw std::runtime_error("expected: mark [clear]");
  if (sets != the_mark.has_value()) record_births(sets);
  events::objects_moving.listen(move_mark, sets);
  the_mark = sets ? std::optional(Mark{heap_boundaries().top, next_block_number(), measured_nanos()}) : std::nullopt;
  if (!request.as_json) {
    reply += sets ? "Marked. From now on each object's birth site is recorded.\n" : "There is no mark now.\n";
    return;
  }
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    json.members({{"marked", sets}, {"objects_allocated", heap_figures().objects_allocated}});
  });
});

}  // namespace

const std::optional<Mark>& current_mark() { return the_mark; }

const Mark& required_mark() {
  if (!the_mark) throw std::runtime_error("there is no mark; set one with peep mark, and let the program work");
  return *the_mark;
}

}  // namespace peep::vm
