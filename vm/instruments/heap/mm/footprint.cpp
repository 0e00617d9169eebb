#include "vm/instruments/heap/mm/footprint.h"

#include "interp/translate/blueprint.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/jdk/common/natives/off_heap.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

template <class T>
size_t bytes_in(const std::vector<T>& vector) {
  return vector.capacity() * sizeof(T);
}

size_t version_bytes(const ClassVersion& version) {
  return sizeof version + bytes_in(version.file.bytes) + bytes_in(version.untransformed) +
         version.pool().size() * sizeof(uint32_t) + bytes_in(version.resolved) +
         std::ranges::distance(version.bodies) * sizeof(Body);
}

// Packed stacks that are alike share one whole copy.
size_t stack_bytes() {
  size_t bytes = 0;
  for (const Thread* thread : live_threads()) bytes += thread->stack.capacity() * sizeof(Slot);
  for_each_unmounted_stack([&](const Stack& shared, size_t /*count*/) { bytes += shared.capacity() * sizeof(Slot); });
  for (Continuation* continuation : unmounted_continuations()) bytes += continuation->frames().bytes();
  return bytes;
}

}  // namespace

size_t metadata_bytes(const Class& cls) {
  size_t versions = 0;
  cls.for_each_version([&](const ClassVersion& version) { versions += version_bytes(version); });
  return sizeof cls + versions + bytes_in(cls.fields) + bytes_in(cls.methods) + bytes_in(cls.interfaces) +
         bytes_in(cls.all_interfaces) + bytes_in(cls.reference_offsets) + bytes_in(cls.statics);
}

size_t code_bytes(const Body& body) {
  size_t bytes = 0;
  body.for_each_code([&](const Code& code) {
    bytes += sizeof code + bytes_in(code.words) + bytes_in(code.scopes) + bytes_in(code.sites) +
             bytes_in(code.reference_maps) + bytes_in(code.catches) + bytes_in(code.class_caches) +
             (code.blueprint != nullptr ? code.blueprint->bytes() : 0);
  });
  return bytes;
}

size_t code_bytes(const Class& cls) {
  size_t bytes = 0;
  cls.for_each_body([&](const Body& body) { bytes += code_bytes(body); });
  return bytes;
}

size_t area_bytes(Area area) {
  const gc::Boundaries heap = heap_boundaries();
  size_t bytes = 0;
  switch (area) {
    case Area::young:
      return gc::bytes_between(heap.first_young, heap.top);
    case Area::old:
      return gc::bytes_between(heap.base, heap.first_young);
    case Area::metadata:
    case Area::code:
      for_each_class([&](const Class& cls) { bytes += area == Area::code ? code_bytes(cls) : metadata_bytes(cls); });
      break;
    case Area::stacks:
      return stack_bytes();
    case Area::off_heap:
      return off_heap_bytes();
  }
  return bytes;
}

Area area_of(Ref position) { return position < heap_boundaries().first_young ? Area::old : Area::young; }

}  // namespace peep::vm
