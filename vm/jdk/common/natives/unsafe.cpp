// jdk.internal.misc.Unsafe.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "vm/jdk/common/natives/off_heap.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

using Self = Object&;  // the Unsafe instance

Object* get_uncompressed_object(Self self, int64_t address) {
  return reinterpret_cast<Object*>(unsafe_get<int64_t>(self, nullptr, address));
}

int64_t allocate_memory(Self /*self*/, int64_t bytes) { return reallocate_off_heap(0, bytes); }

int64_t reallocate_memory(Self /*self*/, int64_t address, int64_t bytes) { return reallocate_off_heap(address, bytes); }

void free_memory(Self /*self*/, int64_t address) { free_off_heap(address); }

void set_memory(Self /*self*/, Object* base, int64_t offset, int64_t bytes, int8_t value) {
  std::memset(unsafe_address(base, offset), value, bytes);
  events::bulk_work(nullptr, bytes);
}

void copy_memory(Self /*self*/, Object* source, int64_t from, Object* target, int64_t to, int64_t bytes) {
  std::memmove(unsafe_address(target, to), unsafe_address(source, from), bytes);
  events::bulk_work(nullptr, bytes);
}

void copy_swap_memory(Self self, Object* source, int64_t from, Object* target, int64_t to, int64_t bytes,
                      int64_t element_bytes) {
  copy_memory(self, source, from, target, to, bytes);
  auto* const first = static_cast<std::byte*>(unsafe_address(target, to));
  for (int64_t at = 0; at < bytes; at += element_bytes) std::reverse(first + at, first + at + element_bytes);
}

Field& field_of_kind(Object* reflected, bool is_static) {
  Field& field = library::field_of_reflected(reflected);
  if (field.is(acc::kStatic) != is_static) raise(errors::kIllegalArgument);
  return field;
}

int64_t object_field_offset(Self /*self*/, Object* field) { return unsafe_offset_of(field_of_kind(field, false)); }
int64_t static_field_offset(Self /*self*/, Object* field) { return unsafe_offset_of(field_of_kind(field, true)); }
Object* static_base_of_field(Self /*self*/, Object* field) { return mirror_of(*field_of_kind(field, true).owner); }

int64_t named_field_offset(Self /*self*/, Class& owner, Object* name) {
  const Field* field = owner.declared_field(string_text(name));
  if (field == nullptr || field->is_injected) raise(errors::kInternal);
  return unsafe_offset_of(*field);
}

int32_t array_index_scale(Self /*self*/, Class& cls) {
  if (!cls.is_array()) raise(errors::kNoClassDefFound, "java/lang/InvalidClassException");  // as on HotSpot
  return static_cast<int32_t>(size_of(cls.component->type));
}

int32_t array_base_offset(Self self, Class& cls) {
  return static_cast<int32_t>(Array::data_offset(array_index_scale(self, cls)));
}

bool should_be_initialized(Self /*self*/, Class& cls) { return cls.state != Class::State::initialized; }

void ensure_class_initialized(Self /*self*/, const Handle& mirror) { initialize(class_of_mirror(mirror)); }

Object* allocate_instance(Self /*self*/, const Handle& mirror) {
  return library::new_blank_instance(class_of_mirror(non_null(mirror.get())));
}

Object* define_from_array(Self /*self*/, Object* name, Array* bytes, int32_t offset, int32_t length, Object* loader,
                          Object* protection_domain) {
  if (offset < 0 || length < 0 || length > bytes->length - offset) raise(errors::kArrayIndex);
  const std::string internal_name = name == nullptr ? "" : slashed(string_text(name));
  const uint8_t* first = bytes->data<uint8_t>() + offset;
  const Handle keeps_loader(loader);
  return mirror_of(define_class(loader_of(loader), {first, first + length},
                                {.expected_name = internal_name, .protection_domain = protection_domain}));
}

void throw_exception(Self /*self*/, Object* throwable) { raise(non_null(throwable)); }

int32_t load_average(Self /*self*/, Array* averages, int32_t count) {
  return getloadavg(averages->data<double>(), count);
}

void park_thread(Self /*self*/, bool is_absolute, int64_t time) {
  if (is_absolute) {
    const int64_t now = epoch_nanos() / kNanosPerMilli;
    park(deadline_after_millis(std::max(time, now) - now));
  } else if (time == 0) {
    park(kForever);
  } else {
    park(timed_deadline_after(std::max<int64_t>(time, 0)));
  }
}

void unpark_thread(Self /*self*/, Object* java_thread) {
  if (Thread* thread = java_thread == nullptr ? nullptr : thread_of(java_thread)) unpark(*thread);
}

#define PEEP_ACCESSORS(Name, T)                                                               \
  builtin<unsafe_get<T>>("get" Name), builtin<unsafe_get_volatile<T>>("get" Name "Volatile"), \
      builtin<unsafe_put<T>>("put" Name), builtin<unsafe_put_volatile<T>>("put" Name "Volatile")

// The writeback natives are absent: UnsafeConstants gives no cache line size, so the library refuses them itself.
constexpr BuiltinMethod kUnsafeMethods[] = {
    builtin<do_nothing>("registerNatives"),
    PEEP_ACCESSORS("Boolean", bool),
    PEEP_ACCESSORS("Byte", int8_t),
    PEEP_ACCESSORS("Char", uint16_t),
    PEEP_ACCESSORS("Short", int16_t),
    PEEP_ACCESSORS("Int", int32_t),
    PEEP_ACCESSORS("Long", int64_t),
    PEEP_ACCESSORS("Float", float),
    PEEP_ACCESSORS("Double", double),
    PEEP_ACCESSORS("Reference", Ref),
    builtin<unsafe_compare_and_set<int32_t>>("compareAndSetInt"),
    builtin<unsafe_compare_and_set<int64_t>>("compareAndSetLong"),
    builtin<unsafe_compare_and_set<Ref>>("compareAndSetReference"),
    builtin<unsafe_compare_and_exchange<int32_t>>("compareAndExchangeInt"),
    builtin<unsafe_compare_and_exchange<int64_t>>("compareAndExchangeLong"),
    builtin<unsafe_compare_and_exchange<Ref>>("compareAndExchangeReference"),
    builtin<get_uncompressed_object>("getUncompressedObject"),
    builtin<unsafe_full_fence>("fullFence"),
    builtin<allocate_memory>("allocateMemory0"),
    builtin<reallocate_memory>("reallocateMemory0"),
    builtin<free_memory>("freeMemory0"),
    builtin<set_memory>("setMemory0"),
    builtin<copy_memory>("copyMemory0"),
    builtin<copy_swap_memory>("copySwapMemory0"),
    builtin<object_field_offset>("objectFieldOffset0"),
    builtin<named_field_offset>("objectFieldOffset1"),
    builtin<static_field_offset>("staticFieldOffset0"),
    builtin<static_base_of_field>("staticFieldBase0"),
    builtin<array_base_offset>("arrayBaseOffset0"),
    builtin<array_index_scale>("arrayIndexScale0"),
    builtin<should_be_initialized>("shouldBeInitialized0"),
    builtin<ensure_class_initialized>("ensureClassInitialized0"),
    builtin<allocate_instance>("allocateInstance"),
    builtin<define_from_array>("defineClass0"),
    builtin<throw_exception>("throwException"),
    builtin<load_average>("getLoadAverage0"),
    builtin<park_thread>("park"),
    builtin<unpark_thread>("unpark"),
};
#undef PEEP_ACCESSORS

const BuiltinClass unsafe_builtins("jdk/internal/misc/Unsafe", kUnsafeMethods);

}  // namespace
}  // namespace peep::vm
