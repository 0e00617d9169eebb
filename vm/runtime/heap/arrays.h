// Java arrays of references, made from C++ ranges.
#pragma once

#include <iterator>
#include <span>

#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library/objects.h"
#include "vm/runtime/objects/handle.h"

namespace peep::vm {

// An array of make(item) for each item. `make` may allocate, so the items cannot be plain object pointers.
template <class Items, class Make>
Array* new_array_from(Class& element, const Items& items, Make make) {
  const Handle array(new_array_of(element, static_cast<int32_t>(std::size(items))));
  size_t index = 0;
  for (const auto& item : items) array.put(index++, make(item));
  return array.array();
}

inline Array* new_mirror_array(std::span<Class* const> classes) {
  return new_array_from(*class_class, classes, [](Class* cls) { return mirror_of(*cls); });
}

template <class Texts>
Array* new_string_array(const Texts& texts) {
  return new_array_from(*string_class, texts, [](std::string_view text) { return new_string(text); });
}

}  // namespace peep::vm
