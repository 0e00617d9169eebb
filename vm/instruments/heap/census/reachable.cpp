#include "vm/instruments/heap/census/reachable.h"

#include <stdexcept>
#include <vector>

#include "stats/plumbing/spare_memory.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/walk/reachable_set.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

const RequestKind kCensusRequest("census", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() != 1) throw std::runtime_error("expected nothing after 'census'");
  const Census census;
  const std::vector<ReachableShare> reachable = count_reachable();

  reply_with_object(reply, [&](stats::JsonWriter& json) {
    json.name("classes").begin_array();
    for (const auto [bytes, id] : census.ranking()) {
      const Class& cls = *class_table[id];
      const size_t bytes_before = reply.size();
      json.object({{"class", cls.java_name()},
                   {"count", census[id].count},
                   {"bytes", bytes},
                   {"reachable", reachable[id].count},
                   {"monitored", is_in_focus(cls)}});
      stats::check_reply_growth(bytes_before, reply.size());
    }
    json.end();
  });
});

}  // namespace

std::vector<ReachableShare> count_reachable() {
  const ReachableSet reachable;
  std::vector<ReachableShare> shares(class_id_limit());
  long_walk("counting objects", whole_heap(), [&](Object* object) {
    if (!reachable.contains(gc::ref_of(object))) return;
    ++shares[object->class_id].count;
    shares[object->class_id].bytes += shaped_size(object);
  });
  return shares;
}

}  // namespace peep::vm
