#include "vm/instruments/lifetimes/escapes.h"

#include <algorithm>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/site_table.h"
#include "vm/jdk/common/object_uses.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/java_model.h"

namespace peep::vm::lifetimes {
namespace {

using landmarks::NativeUse;

struct ObjectOrigin {
  uint32_t depth;
  Flags flags;
  uint8_t unused = 0;
  uint16_t is_known = 1;
};
constinit SiteTable object_origins, native_uses;

NativeUse use_by(const Method& method) {
  auto known = native_uses.find<uint64_t>(&method, 0, 0);
  if (known == 0)
    known = native_uses.insert(&method, 0, 0, static_cast<uint64_t>(landmarks::use_by_native(method)) + 1);
  return static_cast<NativeUse>(known - 1);
}

bool follows_small_constant(Bytes bytecode, uint32_t bci) {
  bool is_small = false;
  for (uint32_t at = 0; at < bytecode.size();) {
    const Bytecode step = decode(bytecode, at);
    if (step.has_target() && step.operand == static_cast<int32_t>(bci)) return false;  // it has other lengths too
    at += step.length;
    if (at != bci) continue;
    is_small = is_between(step.opcode, Opcode::iconst_0, Opcode::iconst_5) ||
               (step.opcode == Opcode::bipush && step.operand <= kMostRemovedElements);
  }
  return is_small;
}

// What the VM makes for its own purposes, it may keep.
Flags flags_at_birth(const Frame& frame, const Class& cls) {
  const Flags by_class = cls.is_array() || cls.strength != gc::Strength::none ? kPinned : 0;
  const Code* code = frame.code();
  if (code == nullptr) {
    const NativeUse use = frame.method()->is(acc::kNative) ? use_by(*frame.method()) : NativeUse::keeps;
    return use == NativeUse::allocates || use == NativeUse::clones ? by_class : kGlobal;
  }
  const Code::Site site = frame.site(*code);
  if (site.operation == Opcode::new_ || site.operation == Opcode::multianewarray) return by_class;
  if (site.operation != Opcode::newarray && site.operation != Opcode::anewarray) return kGlobal;
  return follows_small_constant(code->scopes[site.scope].body->code_attribute().bytecode, site.bci) ? 0 : kPinned;
}

[[gnu::noinline]] ObjectOrigin find_origin(const Frame& frame, const Class& cls, uint32_t row) {
  const Place& place = place_of(lasting<AllocationRows>().at(row).key.place);
  const bool is_vms = place.is_linkage() || frame.fp == nullptr || frame.method() == nullptr;
  return {std::min(stack_depth(place.stack), kMaxStackDepth), is_vms ? kGlobal : flags_at_birth(frame, cls)};
}

// Applies `change` to the object, and to whatever an object refers to for which it has returned true.
template <class Change>
void change_reached(Ref object, Change change) {
  static auto& waiting = *new std::vector<Ref>;
  const auto reach = [&](Ref reached) {
    if (change(reached)) waiting.push_back(reached);
  };
  for (reach(object); !waiting.empty();) {
    const Ref next = waiting.back();
    waiting.pop_back();
    JavaModel::for_each_slot(next, [&](const Ref* slot) { reach(*slot); });
  }
}

// The object and all that it leads to. The third rise is the last, so that a result which is handed up a deep stack is
// not walked at each return.
void rise(Ref object, uint32_t depth) {
  change_reached(object, [depth](Ref reached) {
    if (!rises_to(reached, depth)) return false;
    Flags& flags = flags_of(reached);
    if ((flags & kRoseTwice) != 0) {
      spread(reached, kLeftCalls);
      return false;
    }
    flags |= (flags & kRoseOnce) != 0 ? kRoseTwice : kRoseOnce;
    cell_of(reached).depth = depth;
    return true;
  });
}

void note_native_arguments(const Method& method) {
  const NativeUse use = use_by(method);
  if (use == NativeUse::none || use == NativeUse::allocates) return;
  for_each_root_of(Frame{current_thread->stack.fp, current_thread->stack.pc}, [&](const Ref* argument) {
    if (*argument == Ref::null) return;
    if (use == NativeUse::identity) return spread(*argument, kPinned);
    read_within(*argument, use == NativeUse::keeps ? 2 : 0);
    const bool is_buffer = shapes[object_at(*argument)->class_id].kind == Shape::Kind::primitive_array;
    if (use == NativeUse::keeps) spread(*argument, is_buffer ? kPinned : kGlobal);
  });
}

}  // namespace

void note_origin(Object* object, uint32_t row) {
  const Frame frame = current_thread->stack.top();
  // All native methods share their instructions.
  const Method* method = frame.fp != nullptr ? frame.method() : nullptr;
  const void* site = method != nullptr && method->is(acc::kNative) ? method : frame.pc;
  auto origin = object_origins.find<ObjectOrigin>(site, row, 0);
  if (origin.is_known == 0) [[unlikely]] {
    origin = object_origins.insert(site, row, 0, find_origin(frame, object->cls(), row));
  }
  flags_of(gc::ref_of(object)) = origin.flags;
  cell_of(gc::ref_of(object)) = {now, origin.depth};
}

void read_within(Ref object, int levels) {
  constexpr int32_t kMostElements = 256;
  flags_of(object) |= kRead;
  if (object == Ref::null || levels == 0) return;
  if (shapes[object_at(object)->class_id].is_array() && as_array(object_at(object))->length > kMostElements) return;
  JavaModel::for_each_slot(object, [&](const Ref* slot) { read_within(*slot, levels - 1); });
}

void spread(Ref object, Flags flags) {
  change_reached(object, [flags](Ref reached) {
    if ((flags & ~flags_of(reached)) == 0) return false;
    flags_of(reached) |= flags;
    return true;
  });
}

void note_link(Ref holder, Ref value) {
  spread(value, flags_by_store(holder, value));
  rise(value, cell_of(holder).depth);
}

void note_store(Ref holder, const Ref* slot, Ref value) {
  note_held(*slot);
  if (is_new_link(holder, value)) note_link(holder, value);
}

void note_copy(Object* source, int32_t from, Object* target, int32_t to, int32_t count) {
  if (count <= 0) return;
  flags_of(gc::ref_of(source)) |= kRead;
  const auto has_references = [&](Object* array, int32_t first) {
    return array != nullptr && shapes[array->class_id].kind == Shape::Kind::reference_array && first >= 0 &&
           count <= as_array(array)->length - first;
  };
  if (!has_references(source, from) || !has_references(target, to)) return;
  const Ref* const slots = as_array(target)->data<Ref>() + to;
  if (source != target) {
    for (int32_t i = 0; i < count; ++i)
      note_store(gc::ref_of(target), slots + i, as_array(source)->data<Ref>()[from + i]);
    return;
  }
  // What only moves along the array is not lost.
  const int32_t lost = std::min(count, std::abs(to - from));
  std::for_each_n(to < from ? slots : slots + count - lost, lost, note_held);
}

void note_return(Ref value, Flags flags, uint32_t inlined_depth) {
  spread(value, flags & kPinned);
  if ((flags & kLeftCalls) == 0) return;
  const uint32_t depth = stack_depth(place_of(innermost_frame_place(*current_thread)).stack) + inlined_depth;
  rise(value, std::min(depth, kMaxStackDepth) - 1);
}

void watch_escapes() {
  events::thrown.listen([](Object* exception) { spread(gc::ref_of(exception), kGlobal); });
  events::hashing.listen([](Object* object, uint32_t& /*hash*/) { spread(gc::ref_of(object), kPinned); });
  events::native_calling.listen(note_native_arguments);
}

}  // namespace peep::vm::lifetimes
