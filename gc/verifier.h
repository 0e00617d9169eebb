// Checks the heap's invariants between collections. It trusts nothing that it has not checked, so a corrupt heap
// yields a message and no crash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gc/barrier.h"
#include "gc/cards.h"
#include "gc/model.h"
#include "gc/options.h"
#include "gc/ref.h"
#include "gc/space.h"

namespace peep::gc {

class Verifier {
 public:
  Verifier(const Space& space, const ObjectStarts& starts) : space_(space), starts_(starts) {}

  // Checks the roots and the objects from `from` on; those before it have not moved since the last check.
  // Throws std::runtime_error at the first fault.
  template <Model M>
  void check(M& model, Ref from) {
    forget_objects(from);
    const Ref top = Space::top();
    for (Ref object = from; object != top;) {
      if (!model.is_valid_header(object)) {
        fail_object(object, "has an invalid header");
      }
      object = add_object(object, model.size_of(object));
    }
    for (Ref object = from; object != top; object = advance(object, model.size_of(object))) {
      model.for_each_slot(object, [&](const Ref* slot) { check_slot(object, slot); });
    }
    model.for_each_root(Collection::full, [this](const Ref* slot) {
      if (!is_null_or_object(*slot)) {
        fail_root(slot);
      }
    });
  }

 private:
  [[nodiscard]] size_t index_of(Ref object) const { return bytes_between(space_.base(), object) >> kRefShift; }

  [[nodiscard]] bool is_null_or_object(Ref ref) const {
    return ref == Ref::null || (ref >= space_.base() && ref < Space::top() && is_start_[index_of(ref)]);
  }

  void check_slot(Ref object, const Ref* slot) const {
    if (!is_null_or_object(*slot)) {
      fail_slot(object, slot, "which is not the start of an object");
    }
    if (object < space_.first_young() && *slot >= space_.first_young() && card_table[card_of(slot)] != Card::dirty) {
      fail_slot(object, slot, "which is young, but its card is clean: a write barrier is missing");
    }
  }

  void forget_objects(Ref from);
  // Returns the object's end.
  Ref add_object(Ref object, size_t bytes);

  [[noreturn]] static void fail_object(Ref object, const char* fault);
  [[noreturn]] static void fail_slot(Ref object, const Ref* slot, const char* fault);
  [[noreturn]] static void fail_root(const Ref* slot);

  const Space& space_;
  const ObjectStarts& starts_;
  std::vector<bool> is_start_;  // By word, from the base.
};

}  // namespace peep::gc
