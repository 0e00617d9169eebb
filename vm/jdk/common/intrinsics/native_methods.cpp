// The hottest native methods. Each is also a builtin or a JNI function, which serves the calls that these decline.
#include <bit>
#include <cstring>

#include "interp/handlers/slow_paths.h"
#include "interp/instructions/caches.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

std::optional<Ref> class_of(Object& object) {
  const Ref mirror = object.cls().mirror;
  return mirror != Ref::null ? std::optional(mirror) : std::nullopt;
}

std::optional<uint32_t> drawn_hash(Object& object) {
  const uint32_t hash = object.status & Object::kHashMask;
  return hash != 0 ? std::optional(hash) : std::nullopt;
}

[[gnu::always_inline]] inline bool mirror_has_instance(Object& mirror, Object* object) {
  if (object == nullptr) return false;
  const Class& cls = class_of_mirror(&mirror);
  if (object->class_id == cls.id) return true;
  const Cached answer = cached_test(object->class_id, instance_test(cls.id));
  if (answer == Cached::yes || answer == Cached::no) return answer == Cached::yes;
  return test_and_cache(object->cls(), cls);
}

Ref running_thread() { return current_thread->current_object; }

template <class To, class From>
To same_bits(From value) {
  return std::bit_cast<To>(value);
}

[[gnu::always_inline]] inline Attempted copy_like_arrays(Object& source, uint32_t from, Object& target, uint32_t to,
                                                         uint32_t count) {
  const Shape& shape = shapes[source.class_id];
  if (source.class_id != target.class_id || !shape.is_array()) return std::nullopt;
  if (uint64_t{from} + count > static_cast<uint32_t>(as_array(&source)->length) ||
      uint64_t{to} + count > static_cast<uint32_t>(as_array(&target)->length)) {
    return std::nullopt;
  }
  auto* first = target.address<Ref>(shape.base_size + (size_t{to} << shape.element_shift));
  if (shape.kind == Shape::Kind::reference_array) gc::remember_range(first, count);
  std::memmove(first, source.address<void>(shape.base_size + (size_t{from} << shape.element_shift)),
               size_t{count} << shape.element_shift);
  return kDone;
}

uint64_t elements_copied(Object& /*source*/, uint32_t /*from*/, Object& /*target*/, uint32_t /*to*/, uint32_t count) {
  return count;
}

// Storing a reference anywhere but in an object takes a call, for which every use would have to save registers.
[[gnu::always_inline]] inline Attempted put_in_object(Object& unsafe, Object* base, int64_t offset, Ref value) {
  if (!is_in_object(base, offset)) return std::nullopt;
  unsafe_put(unsafe, base, offset, value);
  return kDone;
}

std::optional<bool> compare_and_set_in_object(Object& unsafe, Object* base, int64_t offset, Ref expected, Ref value) {
  if (unsafe_get<Ref>(unsafe, base, offset) != expected) return false;
  return put_in_object(unsafe, base, offset, value) ? std::optional(true) : std::nullopt;
}

constexpr std::string_view kUnsafe = "jdk/internal/misc/Unsafe";

// clang-format off
#define PEEP_UNSAFE_ACCESSORS(Name, T, put, put_volatile)                    \
  {kUnsafe, "get" #Name, {}, kIntrinsic<unsafe_get<T>>},                     \
  {kUnsafe, "get" #Name "Volatile", {}, kIntrinsic<unsafe_get_volatile<T>>}, \
  {kUnsafe, "put" #Name, {}, kIntrinsic<put>},                               \
  {kUnsafe, "put" #Name "Volatile", {}, kIntrinsic<put_volatile>}
// clang-format on

constexpr IntrinsicMethod kNativeIntrinsics[] = {
    {"java/lang/Object", "getClass", {}, kIntrinsic<class_of>},
    {"java/lang/System", "identityHashCode", {}, kIntrinsic<drawn_hash>},
    {"java/lang/System", "arraycopy", {}, kBulkIntrinsic<copy_like_arrays, elements_copied>},
    {"java/lang/Class", "isInstance", {}, kIntrinsic<mirror_has_instance>},
    {"java/lang/Thread", "currentThread", {}, kIntrinsic<running_thread>},
    {"java/lang/Float", "floatToRawIntBits", {}, kIntrinsic<same_bits<int32_t, float>>},
    {"java/lang/Float", "intBitsToFloat", {}, kIntrinsic<same_bits<float, int32_t>>},
    {"java/lang/Double", "doubleToRawLongBits", {}, kIntrinsic<same_bits<int64_t, double>>},
    {"java/lang/Double", "longBitsToDouble", {}, kIntrinsic<same_bits<double, int64_t>>},
    PEEP_UNSAFE_ACCESSORS(Byte, int8_t, unsafe_put<int8_t>, unsafe_put_volatile<int8_t>),
    PEEP_UNSAFE_ACCESSORS(Short, int16_t, unsafe_put<int16_t>, unsafe_put_volatile<int16_t>),
    PEEP_UNSAFE_ACCESSORS(Char, uint16_t, unsafe_put<uint16_t>, unsafe_put_volatile<uint16_t>),
    PEEP_UNSAFE_ACCESSORS(Int, int32_t, unsafe_put<int32_t>, unsafe_put_volatile<int32_t>),
    PEEP_UNSAFE_ACCESSORS(Long, int64_t, unsafe_put<int64_t>, unsafe_put_volatile<int64_t>),
    PEEP_UNSAFE_ACCESSORS(Reference, Ref, put_in_object, put_in_object),
    {kUnsafe, "compareAndSetInt", {}, kIntrinsic<unsafe_compare_and_set<int32_t>>},
    {kUnsafe, "compareAndSetLong", {}, kIntrinsic<unsafe_compare_and_set<int64_t>>},
    {kUnsafe, "compareAndSetReference", {}, kIntrinsic<compare_and_set_in_object>},
    {kUnsafe, "fullFence", {}, kIntrinsic<unsafe_full_fence>},
};

}  // namespace

std::span<const IntrinsicMethod> native_intrinsics() { return kNativeIntrinsics; }

}  // namespace peep::vm
