#pragma once

#include "gc/live_map.h"
#include "gc/ref.h"

namespace peep::gc {

// What a collection is about to do with each object. Marking is complete and nothing has moved, so the dead can still
// be read. Asking changes nothing in the collection.
class Fates {
 public:
  Fates(const LiveMap& live, Range collected, Ref new_top) : live_(live), collected_(collected), new_top_(new_top) {}

  // Objects before this range stay where they are.
  [[nodiscard]] Range collected() const { return collected_; }

  [[nodiscard]] bool is_dead(Ref object) const { return object >= collected_.begin && !live_.is_marked(object); }

  // Where the object goes, or null if it is dead.
  [[nodiscard]] Ref destination(Ref object) const {
    if (object < collected_.begin) {
      return object;
    }
    return live_.is_marked(object) ? live_.forward(object) : Ref::null;
  }

  // Where a boundary between objects ends up, whether or not the object after it lives.
  [[nodiscard]] Ref boundary_destination(Ref boundary) const {
    if (boundary < collected_.begin) {
      return boundary;
    }
    const Ref object = live_.next_live(boundary, collected_.end);
    return object == collected_.end ? new_top_ : live_.forward(object);
  }

  // Calls visit(Range, Ref destination) for each stretch of live neighbours among the collected, oldest first.
  template <class Visit>
  void for_each_live_run(Visit visit) const {
    for (Ref at = collected_.begin; at < collected_.end;) {
      const Ref begin = live_.next_live(at, collected_.end);
      if (begin == collected_.end) {
        return;
      }
      at = live_.next_dead(begin, collected_.end);
      visit(Range{begin, at}, live_.forward(begin));
    }
  }

 private:
  const LiveMap& live_;
  Range collected_;
  Ref new_top_;
};

}  // namespace peep::gc
