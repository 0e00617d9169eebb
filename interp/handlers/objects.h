// Allocation, type tests, locks and throws.
#pragma once

#include "gc/bump.h"
#include "interp/handlers/memory.h"
#include "vm/runtime/monitors/monitors.h"

namespace peep::vm::ops {

struct New {
  PEEP_OPERATION(pc, fp, carried) {
    std::byte* memory = gc::try_allocate(static_cast<uint32_t>(pc->c));
    if (memory == nullptr) [[unlikely]]
      return detour<allocate_object>(pc, fp, carried);
    *reinterpret_cast<uint64_t*>(memory) = as<WideInstruction>(pc).x;
    put_result(fp[pc->a], Slot::of(gc::ref_of(memory)), carried);
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

template <size_t kElementBytes>
struct NewArray {
  PEEP_OPERATION(pc, fp, carried) {
    const auto length = inputs.b().as<int32_t>();
    std::byte* memory = length >= 0 ? gc::try_allocate(Array::size_for(kElementBytes, length)) : nullptr;
    if (memory == nullptr) [[unlikely]]
      return detour<allocate_array>(pc, fp, carried);
    auto* array = reinterpret_cast<Array*>(memory);
    array->class_id = pc->c;
    array->length = length;
    put_result(fp[pc->a], Slot::of(gc::ref_of(memory)), carried);
    Next::go(after(pc), fp, carried);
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
  PEEP_OPERATION(pc, fp, carried) {
    const auto object = inputs.b().as<Ref>();
    if (object != Ref::null && Test::test(pc, object) != Cached::yes) [[unlikely]] {
      return stop_for<check_cast>(pc, fp, carried);
    }
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

template <class Test>
struct InstanceOf {
  PEEP_OPERATION(pc, fp, carried) {
    const auto object = inputs.b().as<Ref>();
    const Cached answer = object != Ref::null ? Test::test(pc, object) : Cached::no;
    if (answer != Cached::yes && answer != Cached::no) [[unlikely]]
      return stop_for<learn_type_test>(pc, fp, carried);
    put_result(fp[pc->a], Slot::of(answer == Cached::yes), carried);
    Next::go(after<WideInstruction>(pc), fp, carried);
  }
};

struct MonitorEnter {
  PEEP_OPERATION(pc, fp, carried) {
    auto* object = inputs.b().as<Object*>();
    if (object == nullptr || !try_fast_enter(object)) [[unlikely]]
      return stop_for<enter_monitor>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

struct MonitorExit {
  PEEP_OPERATION(pc, fp, carried) {
    if (!try_fast_exit(inputs.b().as<Ref>())) [[unlikely]]
      return detour<exit_monitor>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

}  // namespace peep::vm::ops
