// Calls whose target depends on a value: what each would run. Their guards, and the calls themselves, ask here.
#pragma once

#include "interp/handlers/memory.h"
#include "vm/runtime/classes/dynamic.h"

namespace peep::vm::ops {

// Null if the dispatch cache does not know, or there is no receiver.
[[gnu::always_inline]] inline Method* cached_target(Ref receiver, uint32_t selector) {
  if (receiver == Ref::null) [[unlikely]]
    return nullptr;
  const uint32_t id = class_id_of(receiver);
  const DispatchEntry& entry = dispatch_cache[cache_index(id, selector)];
  return entry.key == cache_key(id, selector) ? entry.target : nullptr;
}

// From the first and the last argument of a call of one of MethodHandle's linkers. Null as above.
template <Dispatch kDispatch>
[[gnu::always_inline]] inline Method* linked_target(Ref first, Ref last) {
  if constexpr (kDispatch == Dispatch::static_member) return &method_of_member_name(object_at(last));
  if constexpr (kDispatch == Dispatch::virtual_member) {
    return cached_target(first, method_of_member_name(object_at(last)).selector);
  }
  if (first == Ref::null) [[unlikely]]
    return nullptr;
  return &method_of_member_name(kDispatch == Dispatch::handle ? object_at(first)->get(handle_form)->get(form_entry)
                                                              : object_at(last));
}

}  // namespace peep::vm::ops
