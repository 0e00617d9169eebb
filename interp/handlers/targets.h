// Calls whose target depends on a value: what each would run. Their guards, and the calls themselves, ask here.
#pragma once

#include "interp/handlers/memory.h"

namespace peep::vm::ops {

// Null if the dispatch cache does not know, or there is no receiver.
[[gnu::always_inline]] inline Method* cached_target(Ref receiver, uint32_t selector) {
  if (receiver == Ref::null) [[unlikely]]
    return nullptr;
  const uint32_t id = class_id_of(receiver);
  const DispatchEntry& entry = dispatch_cache[cache_index(id, selector)];
  return entry.key == cache_key(id, selector) ? entry.target : nullptr;
}

// Where the fields lie that lead from a handle to its method. They are set before a linker first runs, since a
// KnownField's finding its own offset would cost every handler that uses it a frame.
struct HandleOffsets {
  uint32_t form, entry, method, target;
};
[[gnu::visibility("hidden")]] inline HandleOffsets handle_offsets;

[[gnu::always_inline]] inline Method* method_of_member(Ref member) {
  return field_at<Method*>(field_at<Ref>(member, handle_offsets.method), handle_offsets.target);
}

// From the first and the last argument of a call of one of MethodHandle's linkers. Null as above.
template <Dispatch kDispatch>
[[gnu::always_inline]] inline Method* linked_target(Ref first, Ref last) {
  if constexpr (kDispatch == Dispatch::static_member) return method_of_member(last);
  if constexpr (kDispatch == Dispatch::virtual_member) return cached_target(first, method_of_member(last)->selector);
  if (first == Ref::null) [[unlikely]]
    return nullptr;
  if constexpr (kDispatch == Dispatch::special_member) return method_of_member(last);
  return method_of_member(field_at<Ref>(field_at<Ref>(first, handle_offsets.form), handle_offsets.entry));
}

}  // namespace peep::vm::ops
