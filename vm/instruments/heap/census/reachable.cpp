#include "vm/instruments/heap/census/reachable.h"

#include <stdexcept>
#include <vector>

#include "stats/control/control_socket.h"
#include "stats/plumbing/spare_memory.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/heap/java_model.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

// Counts what strong and soft references lead to. Unlike a HeapGraph it keeps no paths, and so needs little memory.
class ReachableCounts {
 public:
  explicit ReachableCounts(size_t objects) {
    for_each_named_root([&](const Root& root) { reach(root.object); });
    for_each_class([&](const Class& cls) {
      if (class_edges_.is_permanent(cls)) class_edges_.for_each_edge(cls, follow_edge_);
    });
    stats::Progress progress("following references", objects);
    while (!waiting_.empty()) {
      const Ref next = waiting_.back();
      waiting_.pop_back();
      scan(next);
      progress.advance();
    }
  }

  std::vector<ReachableShare> take_shares() { return std::move(shares_); }

 private:
  size_t word_of(Ref position) const { return gc::bytes_between(heap_.begin, position) / gc::kObjectAlignment; }

  void reach(Ref object) {
    if (object == Ref::null || is_reached_[word_of(object)]) return;
    is_reached_[word_of(object)] = true;
    waiting_.push_back(object);
  }

  void scan(Ref ref) {
    Object* object = object_at(ref);
    ++shares_[object->class_id].count;
    shares_[object->class_id].bytes += shaped_size(object);
    const Ref* weak = JavaModel::strength_of(ref) > gc::Strength::soft ? JavaModel::referent_slot(ref) : nullptr;
    JavaModel::for_each_slot(ref, [&](const Ref* slot) {
      if (slot != weak) reach(*slot);
    });
    reach(class_edges_.anchor(object->class_id));
    class_edges_.for_each_edge(object, follow_edge_);
    if (Continuation* continuation = unmounted_continuation_of(object)) {
      for (const Ref local : continuation->frames().references()) reach(local);
      for (const Class* running : continuation->frames().classes()) reach(class_edges_.anchor(running->id));
    }
  }

  const gc::Range heap_ = whole_heap();
  const ClassEdges class_edges_;
  const ClassEdges::Visit follow_edge_ = [this](Ref target, uint32_t /*how*/) { reach(target); };
  std::vector<bool> is_reached_ = std::vector<bool>(word_of(heap_.end));
  std::vector<Ref> waiting_;
  std::vector<ReachableShare> shares_ = std::vector<ReachableShare>(class_id_limit());
};

const RequestKind kCensusRequest("census", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() != 1) throw std::runtime_error("expected nothing after 'census'");
  const Census census;
  const std::vector<ReachableShare> reachable = count_reachable(census.objects());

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

std::vector<ReachableShare> count_reachable(size_t objects) { return ReachableCounts(objects).take_shares(); }

}  // namespace peep::vm
