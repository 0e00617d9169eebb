// Allocation, type tests, locks and throws.
#pragma once

#include "gc/bump.h"
#include "interp/handlers/memory.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm::ops {

struct New {
  PEEP_OPERATION(pc, fp, budget) {
    std::byte* memory = gc::try_allocate(static_cast<uint32_t>(pc->c));
    if (memory == nullptr) [[unlikely]]
      return detour<allocate_object>(pc, fp, budget);
    *reinterpret_cast<uint64_t*>(memory) = as<WideInstruction>(pc).x;
    fp[pc->a] = Slot::of(gc::ref_of(memory));
    Next::go(after<WideInstruction>(pc), fp, budget);
  }
};

template <size_t kElementBytes>
struct NewArray {
  PEEP_OPERATION(pc, fp, budget) {
    const auto length = fp[pc->b].as<int32_t>();
    std::byte* memory = length >= 0 ? gc::try_allocate(Array::size_for(kElementBytes, length)) : nullptr;
    if (memory == nullptr) [[unlikely]]
      return detour<allocate_array>(pc, fp, budget);
    auto* array = reinterpret_cast<Array*>(memory);
    array->class_id = pc->c;
    array->length = length;
    fp[pc->a] = Slot::of(gc::ref_of(memory));
    Next::go(after(pc), fp, budget);
  }
};

// Type tests of `b` against the class `x`. For a class that fits the display, `c` is its depth.
struct ByDisplay {
  static Cached test(Instruction* pc, Ref object) {
    const Class* ancestor = class_table[class_id_of(object)]->display[static_cast<uint32_t>(pc->c)];
    return ancestor == as<WideInstruction>(pc).pointer<Class>() ? Cached::yes : Cached::no;
  }
};

// For any other, `c` is its instance_test.
struct ByCache {
  static Cached test(Instruction* pc, Ref object) { return cached_test(class_id_of(object), pc->c); }
};

template <class Test>
struct CheckCast {
  PEEP_OPERATION(pc, fp, budget) {
    const auto object = fp[pc->b].as<Ref>();
    if (object != Ref::null && Test::test(pc, object) != Cached::yes) [[unlikely]] {
      return stop_for<check_cast>(pc, fp, budget);
    }
    Next::go(after<WideInstruction>(pc), fp, budget);
  }
};

template <class Test>
struct InstanceOf {
  PEEP_OPERATION(pc, fp, budget) {
    const auto object = fp[pc->b].as<Ref>();
    const Cached answer = object != Ref::null ? Test::test(pc, object) : Cached::no;
    if (answer != Cached::yes && answer != Cached::no) [[unlikely]]
      return stop_for<learn_type_test>(pc, fp, budget);
    fp[pc->a] = Slot::of(answer == Cached::yes);
    Next::go(after<WideInstruction>(pc), fp, budget);
  }
};

struct MonitorEnter {
  PEEP_OPERATION(pc, fp, budget) {
    auto* object = fp[pc->b].as<Object*>();
    if (object == nullptr || !try_fast_enter(object)) [[unlikely]]
      return stop_for<enter_monitor>(pc, fp, budget);
    Next::go(after(pc), fp, budget);
  }
};

struct MonitorExit {
  PEEP_OPERATION(pc, fp, budget) {
    if (!try_fast_exit(fp[pc->b].as<Ref>())) [[unlikely]]
      return detour<exit_monitor>(pc, fp, budget);
    Next::go(after(pc), fp, budget);
  }
};

}  // namespace peep::vm::ops
