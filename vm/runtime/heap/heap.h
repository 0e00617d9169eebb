// Allocation and collection. Whatever allocates can raise OutOfMemoryError and can move every object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "gc/options.h"
#include "vm/classfile/descriptor.h"
#include "vm/runtime/heap/history.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

// Throws std::runtime_error if the heap cannot be reserved.
void create_heap(const gc::HeapOptions& options);

// A zeroed instance. Does not initialise the class or run a constructor.
Object* new_object(Class& cls);

// These raise NegativeArraySizeException.
Array* new_array(Class& array_class, int32_t length);
Array* new_array(Type primitive, int32_t length);
Array* new_array_of(Class& element, int32_t length);
Array* new_multi_array(Class& array_class, std::span<const int32_t> lengths);
Array* new_byte_array(std::span<const uint8_t> contents);

// Object.clone and System.arraycopy, with their exceptions.
Object* clone(Object* original);
void copy_array(Object* source, int32_t from, Object* target, int32_t to, int32_t count);

// Hands the object to java.lang.ref.Finalizer if its class has a finalizer.
void register_finalizer(Object* object);

size_t size_of(Object* object);
int32_t identity_hash(Object* object);

void collect(gc::Collection kind, std::string_view why = gc_cause::kTool);

struct HeapFigures {
  gc::HeapCounters collections;
  uint64_t bytes_allocated, objects_allocated;
  size_t total_bytes, free_bytes, max_bytes;
  size_t nursery_free_bytes;  // what can be allocated before the next collection
  size_t young_bytes;         // in the objects that a partial collection would look at
};
HeapFigures heap_figures();

// Visits `first` and every younger object, or all of them for null, dead ones included. `visit` must not allocate.
void walk_heap(Object* first, const std::function<void(Object*)>& visit);

}  // namespace peep::vm
