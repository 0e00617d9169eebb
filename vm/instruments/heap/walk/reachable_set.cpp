#include "vm/instruments/heap/walk/reachable_set.h"

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/heap/walk/fields.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/threads/continuation.h"

namespace peep::vm {

class ReachableSet::Search {
 public:
  explicit Search(ReachableSet& set) : set_(set) {}

  void run() {
    for_each_named_root([&](const Root& root) { reach(root.object); });
    for_each_class([&](const Class& cls) {
      if (class_edges_.is_permanent(cls)) class_edges_.for_each_edge(cls, follow_edge_);
    });
    stats::Progress progress("following references", set_.is_reached_.size());
    while (!waiting_.empty()) {
      const Ref next = waiting_.back();
      waiting_.pop_back();
      scan(next);
      progress.advance(shaped_size(object_at(next)) / gc::kObjectAlignment);
    }
  }

 private:
  void reach(Ref object) {
    if (object == Ref::null || set_.contains(object)) return;
    set_.is_reached_[set_.word_of(object)] = true;
    waiting_.push_back(object);
  }

  void scan(Ref ref) {
    Object* object = object_at(ref);
    for_each_held(ref, [&](Ref held) { reach(held); });
    reach(class_edges_.anchor(object->class_id));
    class_edges_.for_each_edge(object, follow_edge_);
    if (Continuation* continuation = unmounted_continuation_of(object)) {
      for (const Ref local : continuation->frames().references()) reach(local);
      for (const Class* running : continuation->frames().classes()) reach(class_edges_.anchor(running->id));
    }
  }

  ReachableSet& set_;
  const ClassEdges class_edges_;
  const ClassEdges::Visit follow_edge_ = [this](Ref target, uint32_t /*how*/) { reach(target); };
  std::vector<Ref> waiting_;
};

ReachableSet::ReachableSet() { Search(*this).run(); }

}  // namespace peep::vm
