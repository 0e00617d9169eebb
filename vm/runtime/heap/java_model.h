// Java objects and the VM's roots, as the collector's contract wants them.
#pragma once

#include <algorithm>
#include <bit>

#include "gc/model.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/references.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {

class JavaModel {
 public:
  static size_t size_of(Ref object) { return shaped_size(object_at(object)); }

  static bool is_valid_header(Ref ref) {
    Object* object = object_at(ref);
    const uint32_t id = object->class_id;
    return id < class_id_limit() && class_table[id] != nullptr && shapes[id].base_size != 0 &&
           (!shapes[id].is_array() || as_array(object)->length >= 0);
  }

  template <class Visit>
  static void for_each_slot(Ref ref, Visit&& visit) {
    Object* object = object_at(ref);
    const Shape& shape = shapes[object->class_id];
    if (shape.kind == Shape::Kind::instance) [[likely]] {
      Ref* const words = object->address<Ref>(0);
      for (uint64_t bits = shape.reference_map; bits != 0; bits &= bits - 1) visit(words + std::countr_zero(bits));
    } else if (shape.kind == Shape::Kind::reference_array) {
      Ref* slot = as_array(object)->data<Ref>();
      for (Ref* const end = slot + as_array(object)->length; slot != end; ++slot) visit(slot);
    } else if (shape.kind == Shape::Kind::large_instance) {
      for (const uint32_t offset : object->cls().reference_offsets) visit(object->address<Ref>(offset));
    }
  }

  template <class Visit>
  static void for_each_slot_in(Ref ref, const std::byte* begin, const std::byte* end, Visit&& visit) {
    auto* const first = reinterpret_cast<Ref*>(const_cast<std::byte*>(begin));
    auto* const last = reinterpret_cast<Ref*>(const_cast<std::byte*>(end));
    Array* array = as_array(object_at(ref));
    if (shapes[array->class_id].kind == Shape::Kind::reference_array) {
      Ref* const stop = std::min(last, array->data<Ref>() + array->length);
      for (Ref* slot = std::max(first, array->data<Ref>()); slot < stop; ++slot) visit(slot);
      return;
    }
    for_each_slot(ref, [&](Ref* slot) {
      if (first <= slot && slot < last) visit(slot);
    });
  }

  static gc::Strength strength_of(Ref ref) {
    const gc::Strength strength = shapes[object_at(ref)->class_id].strength;
    return strength == gc::Strength::final && !is_active(object_at(ref)) ? gc::Strength::none : strength;
  }
  static Ref* referent_slot(Ref ref) { return object_at(ref)->address<Ref>(reference_referent.offset()); }
  static bool should_clear_soft(Ref ref, size_t free_bytes) {
    return should_clear_soft_reference(object_at(ref), free_bytes);
  }
  static void enqueue(Ref ref) { add_pending_reference(object_at(ref)); }

  template <class Visit>
  void for_each_root(gc::Collection kind, Visit&& visit) const {
    for (Ref* slot : is_collecting_ ? gather_roots(kind) : gather_all_roots()) visit(slot);
  }

  static size_t weigh_roots(size_t count) { return weigh_gathered_roots(count); }

  template <class Visit>
  static void for_each_attached_root(Ref ref, Visit&& visit) {
    if (!shapes[object_at(ref)->class_id].leads_to_metadata) [[likely]]
      return;
    for (Ref* slot : gather_attached_roots(object_at(ref))) visit(slot);
  }

  template <class Survives>
  static void sweep_weak_roots(gc::Collection kind, Survives&& survives) {
    weak_roots().for_each(kind, [&](Ref* slot) {
      if (!survives(slot)) *slot = Ref::null;
    });
  }

  void before_collection(gc::Collection kind);
  static void before_moving(const gc::Fates& fates);
  void after_collection(gc::Collection kind, Ref first_young);

 private:
  bool is_collecting_ = false;
};

}  // namespace peep::vm
