// The references that lead into an area from outside it, counted by the name of what holds them.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "vm/instruments/heap/census/ranking.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/heap/mm/reports.h"
#include "vm/instruments/heap/walk/fields.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/roots.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

// Holds the roots that are in no area: handles, JNI references, locked objects and the like.
constexpr std::string_view kFromVm = "vm";
// In place of a slot's offset: a continuation's way to its frames.
constexpr uint32_t kFrames = UINT32_MAX;

std::string member_name(const Class& owner, std::string_view name) {
  return fmt::format("{}.{}", owner.java_name(), name);
}

class ReferenceTally {
 public:
  explicit ReferenceTally(Area target) : target_(target) {
    if (target == Area::young || target == Area::old) {
      count_roots();
      count_heap_slots();
    } else if (target == Area::stacks) {
      count_threads();
    } else {
      if (target != Area::off_heap) count_frames();
      target == Area::code ? count_entries() : count_native_pointers();
    }
  }

  void report(Answer& answer) const {
    std::vector<const Counts::value_type*> entries(counts_.size());
    std::vector<Ranked> ranking;
    for (const auto& entry : counts_) {
      entries[ranking.size()] = &entry;
      ranking.push_back({entry.second, static_cast<uint32_t>(ranking.size())});
    }
    sort_by_weight(ranking);
    for (const auto [count, index] : ranking) {
      const std::string_view key = entries[index]->first;
      const size_t space = key.find(' ');
      answer.add_row({name_of(target_), key.substr(0, space), count, key.substr(space + 1)});
    }
  }

 private:
  using Counts = std::map<std::string, uint64_t>;  // by "AREA HOLDER"

  void add(std::string_view from, std::string_view holder, uint64_t count = 1) {
    if (count != 0) counts_[fmt::format("{} {}", from, holder)] += count;
  }

  bool leads_in(Ref ref) const { return ref != Ref::null && (ref >= heap_.first_young) == (target_ == Area::young); }

  // A root is known by its address. This says how many lie in the range, which must overlap no other that is claimed.
  uint64_t claim_roots(const void* begin, size_t bytes) {
    const auto first = reinterpret_cast<uintptr_t>(begin);
    const uint64_t count = std::ranges::lower_bound(roots_, first + bytes) - std::ranges::lower_bound(roots_, first);
    claimed_ += count;
    return count;
  }

  void count_roots() {
    for (const Ref* slot : gather_all_roots()) {
      if (leads_in(*slot)) roots_.push_back(reinterpret_cast<uintptr_t>(slot));
    }
    std::ranges::sort(roots_);
    for_each_class([&](const Class& cls) { claim_roots_of(cls); });
    for (const Thread* thread : live_threads()) claim_roots_of(*thread);
    claim_unmounted_roots();
    add(kFromVm, "the VM's own roots", roots_.size() - claimed_);
  }

  void claim_unmounted_roots() {
    UnmountedRoots unmounted;
    std::map<const Method*, uint64_t> by_method;
    for (Continuation* continuation : unmounted_continuations()) {
      unmounted.for_each(*continuation, [&](const Root& root, uint32_t /*site*/) {
        if (root.kind == Root::Kind::local && leads_in(root.object)) ++by_method[root.position.method];
      });
      // Several locals can share one root.
      const std::span<Ref> roots = continuation->frames().references();
      claim_roots(roots.data(), roots.size_bytes());
    }
    for (const auto& [method, count] : by_method) add_frame(*method, count);
  }

  void claim_roots_of(const Class& cls) {
    for (const Field& field : cls.fields) {
      if (field.is(acc::kStatic) && field.type() == Type::reference &&
          claim_roots(field.static_address(), sizeof(Ref)) != 0) {
        add(name_of(Area::metadata), "static " + member_name(cls, field.name));
      }
    }
    if (claim_roots(&cls.mirror, sizeof(Ref)) != 0) add(name_of(Area::metadata), member_name(cls, "class"));
    uint64_t constants = 0;
    cls.for_each_constant([&](const Ref& constant) { constants += claim_roots(&constant, sizeof(Ref)); });
    if (constants != 0) add(name_of(Area::metadata), "constants of " + cls.java_name(), constants);
  }

  void claim_roots_of(const Thread& thread) {
    const Slot* end = thread.stack.end();
    for (Frame frame = thread.stack.top(); frame.fp != nullptr; end = frame.fp, frame = frame.caller()) {
      if (frame.method() == nullptr) continue;
      if (const uint64_t count = claim_roots(frame.fp, (end - frame.fp) * sizeof(Slot)))
        add_frame(*frame.method(), count);
    }
  }

  void add_frame(const Method& method, uint64_t count) {
    add(name_of(Area::stacks), "frame of " + member_name(*method.owner, method.name), count);
  }

  // `by_slot_` is keyed by class id and offset, so that names are made once a field and not once an object.
  void note_slot(const Object* object, uint32_t offset) { ++by_slot_[uint64_t{object->class_id} << 32 | offset]; }

  void count_slots_in(Area area, const std::function<void(Object*)>& visit) {
    const gc::Range old{heap_.base, heap_.first_young}, young{heap_.first_young, heap_.top};
    long_walk("counting references", area == Area::old ? old : young, visit);
    for (const auto& [key, count] : by_slot_) {
      add(name_of(area), slot_name(*class_table[key >> 32], static_cast<uint32_t>(key)), count);
    }
    by_slot_.clear();
  }

  static std::string slot_name(const Class& cls, uint32_t offset) {
    if (offset == kFrames) return "unmounted " + cls.java_name();
    if (offset == 0) return "header of " + cls.java_name();
    for (const Field* field : instance_fields(cls)) {
      if (field->offset == offset) return member_name(cls, field->name);
    }
    return "element of " + cls.source_name();
  }

  void count_heap_slots() {
    count_slots_in(target_ == Area::young ? Area::old : Area::young, [&](Object* object) {
      const Class& cls = object->cls();
      for (const uint32_t offset : cls.reference_offsets) {
        if (leads_in(*object->address<Ref>(offset))) note_slot(object, offset);
      }
      if (!cls.is_array() || cls.component->is_primitive()) return;
      for (const Ref element : std::span(as_array(object)->data<Ref>(), as_array(object)->length)) {
        if (leads_in(element)) note_slot(object, Array::data_offset(sizeof(Ref)));
      }
    });
  }

  // An object leads to metadata by its header, and to off-heap memory if it is a direct buffer or a segment.
  void count_native_pointers() {
    std::vector<const Field*> addresses(class_id_limit());
    for_each_class([&](Class& cls) { addresses[cls.id] = landmarks::buffer_address_field(cls); });
    for (const Area area : {Area::old, Area::young}) {
      count_slots_in(area, [&](Object* object) {
        if (target_ == Area::metadata) return note_slot(object, 0);
        const Field* address = addresses[object->class_id];
        if (address != nullptr && object->get<int64_t>(address->offset) != 0) note_slot(object, address->offset);
      });
    }
  }

  // A frame leads to its method, and to the code that it is running.
  void count_frames() {
    const auto count_stacks = [&](const Stack& stack, size_t count) {
      for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) {
        if (target_ == Area::code ? frame.code() != nullptr : frame.method() != nullptr)
          add_frame(*frame.method(), count);
      }
    };
    for (const Thread* thread : live_threads()) count_stacks(thread->stack, 1);
    for_each_unmounted_stack(count_stacks);
  }

  void count_entries() {
    for_each_class([&](const Class& cls) {
      add(name_of(Area::metadata), "methods of " + cls.java_name(),
          std::ranges::count_if(cls.methods, [](const Method& method) { return method.code() != nullptr; }));
    });
  }

  void count_threads() {
    for (const Thread* thread : live_threads()) {
      add(thread->object != Ref::null ? name_of(area_of(thread->object)) : kFromVm, "thread " + name_of(*thread));
    }
    if (unmounted_continuations().empty()) return;
    for (const Area area : {Area::old, Area::young}) {
      count_slots_in(area, [&](Object* object) {
        if (unmounted_continuation_of(object) != nullptr) note_slot(object, kFrames);
      });
    }
  }

  Area target_;
  gc::Boundaries heap_ = heap_boundaries();
  Counts counts_;
  std::vector<uintptr_t> roots_;  // sorted
  uint64_t claimed_ = 0;
  std::map<uint64_t, uint64_t> by_slot_;
};

}  // namespace

void report_references(std::span<const std::string> area_names, Answer& answer) {
  answer.begin_table("refs", "References into areas, from outside them", {"into", "from", "count", "holder"});
  for (const std::string_view name : stats::kAreaNames) {
    if (area_names.empty() || std::ranges::find(area_names, name) != area_names.end()) {
      ReferenceTally(stats::area_named(name)).report(answer);
    }
  }
}

}  // namespace peep::vm
