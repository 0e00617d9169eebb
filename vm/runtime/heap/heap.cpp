#include "vm/runtime/heap/heap.h"

#include <cstring>

#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/collector.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr size_t kLargeObjectBytes = 256 * gc::kKiB;

// Compaction moves only what lies behind garbage, so a new object would seldom move. The checked build, when it
// collects at every allocation, puts a dead Object before each: a plain pointer that is kept too long is then sure to
// go stale.
std::byte* allocate_behind_garbage(const Class& cls, size_t bytes) {
  std::byte* garbage = heap->allocate(sizeof(Object) + bytes);
  if (garbage == nullptr) return nullptr;
  reinterpret_cast<Object*>(garbage)->class_id = cls.display[0]->id;
  return garbage + sizeof(Object);
}

std::byte* allocate_slowly(const Class& cls, size_t bytes) {
  return kIsChecked && options().heap.stress_interval == 1 ? allocate_behind_garbage(cls, bytes)
                                                           : heap->allocate(bytes);
}

Object* allocate(const Class& cls, size_t bytes) {
  assert_may_allocate();
  const bool is_watched = events::allocated.is_watched();
  if (is_watched) events::allocating.with_allocation_allowed(bytes);
  gc::open_fast_path();
  std::byte* memory = gc::try_allocate(bytes);
  if (memory == nullptr) memory = ending_on_faults([&] { return allocate_slowly(cls, bytes); });
  if (is_watched) gc::close_fast_path();
  if (memory == nullptr)
    raise_out_of_memory(heap->overhead_was_exceeded() ? "GC overhead limit exceeded" : kHeapIsFull);
  auto* object = reinterpret_cast<Object*>(memory);
  object->class_id = cls.id;
  events::allocated(object, bytes);
  if (bytes >= kLargeObjectBytes) events::allocated_large();
  return object;
}

void check_length(int32_t length) {
  if (length < 0) raise(errors::kNegativeArraySize, std::to_string(length));
}

}  // namespace

void create_heap(const gc::HeapOptions& options) { heap = new gc::Heap<JavaModel>(model, options); }

Object* new_object(Class& cls) {
  Object* object = allocate(cls, cls.instance_size);
  if (cls.is_thread) ++counters.threads_allocated;
  return object;
}

Array* new_array(Class& array_class, int32_t length) {
  check_length(length);
  if (length > Array::kMaxLength) raise_out_of_memory("Requested array size exceeds VM limit");
  Array* array = as_array(allocate(array_class, Array::size_for(size_of(array_class.component->type), length)));
  array->length = length;
  return array;
}

Array* new_array(Type primitive, int32_t length) { return new_array_of(primitive_class(primitive), length); }

Array* new_array_of(Class& element, int32_t length) { return new_array(array_class_of(element), length); }

Array* new_multi_array(Class& array_class, std::span<const int32_t> lengths) {
  for (const int32_t length : lengths) check_length(length);
  const Handle outer(new_array(array_class, lengths[0]));
  for (int32_t i = 0; lengths.size() > 1 && i < lengths[0]; ++i) {
    outer.put(i, new_multi_array(*array_class.component, lengths.subspan(1)));
  }
  return outer.array();
}

Array* new_byte_array(std::span<const uint8_t> contents) {
  Array* array = new_array(Type::b, static_cast<int32_t>(contents.size()));
  std::ranges::copy(contents, array->data<uint8_t>());
  return array;
}

void register_finalizer(Object* object) {
  if (object->cls().has_finalizer) call(add_finalizer, object);
}

bool is_plausible(const Object* object) {
  const Ref ref = gc::ref_of(object);
  return object == nullptr || (ref < gc::Space::top() && JavaModel::is_valid_header(ref));
}

size_t size_of(Object* object) { return shaped_size(object); }

int32_t identity_hash(Object* object) {
  if ((object->status & Object::kHashMask) == 0) {
    uint32_t hash = draw_identity_hash();
    events::hashing(object, hash);
    object->status |= hash;
  }
  return static_cast<int32_t>(object->status & Object::kHashMask);
}

void collect(gc::Collection kind, std::string_view why) {
  note_collection_cause(why);
  assert_may_allocate();
  ending_on_faults([&] { heap->collect(kind); });
}

HeapFigures heap_figures() {
  return {heap->counters(),           heap->bytes_allocated(),
          heap->objects_allocated(),  heap->total_bytes(),
          heap->free_bytes(),         heap->max_bytes(),
          heap->nursery_free_bytes(), gc::bytes_between(heap->first_young(), gc::Space::top())};
}

void walk_heap(Object* first, const std::function<void(Object*)>& visit) {
  const NoAllocation no_allocation;
  heap->walk(gc::ref_of(first), [&](Ref object) { visit(object_at(object)); });
}

}  // namespace peep::vm
