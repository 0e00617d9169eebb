// The hottest native methods. Each is also a builtin or a JNI function, which serves the calls that these decline.
#include <bit>
#include <cmath>
#include <cstring>

#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/natives/unsafe_address.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/shape.h"
#include "vm/runtime/library.h"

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

bool mirror_is_array(Object& mirror) { return class_of_mirror(&mirror).is_array(); }
bool mirror_is_primitive(Object& mirror) { return class_of_mirror(&mirror).is_primitive(); }
bool mirror_has_instance(Object& mirror, Object* object) { return is_instance(object, class_of_mirror(&mirror)); }

Ref running_thread() { return current_thread->object; }

template <class T>
T same_bits(T value) {
  return value;
}

double square_root(double value) { return std::sqrt(value); }

Attempted copy_like_arrays(Object& source, uint32_t from, Object& target, uint32_t to, uint32_t count) {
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

// With one OS thread, volatile accesses are plain ones and fences are nothing.
template <class T>
T unsafe_get(Object& /*unsafe*/, Object* base, int64_t offset) {
  return *static_cast<T*>(unsafe_address(base, offset));
}

template <class T>
Attempted unsafe_put(Object& /*unsafe*/, Object* base, int64_t offset, T value) {
  auto* address = static_cast<T*>(unsafe_address(base, offset));
  if constexpr (std::is_same_v<T, Ref>) {
    if (base == nullptr || (offset & kStaticOffsetFlag) != 0) return std::nullopt;
    gc::remember(address);
  }
  *address = value;
  return kDone;
}

template <class T>
std::optional<bool> unsafe_compare_and_set(Object& unsafe, Object* base, int64_t offset, T expected, T value) {
  return unsafe_get<T>(unsafe, base, offset) == expected ? unsafe_put<T>(unsafe, base, offset, value) : false;
}

void unsafe_fence(Object& /*unsafe*/) {}

constexpr std::string_view kUnsafe = "jdk/internal/misc/Unsafe";

// clang-format off
#define PEEP_UNSAFE_ACCESSORS(Name, T)                             \
  {kUnsafe, "get" #Name, {}, kIntrinsic<unsafe_get<T>>},            \
  {kUnsafe, "get" #Name "Volatile", {}, kIntrinsic<unsafe_get<T>>}, \
  {kUnsafe, "put" #Name, {}, kIntrinsic<unsafe_put<T>>},            \
  {kUnsafe, "put" #Name "Volatile", {}, kIntrinsic<unsafe_put<T>>}
// clang-format on

constexpr IntrinsicMethod kNativeIntrinsics[] = {
    {"java/lang/Object", "getClass", {}, kIntrinsic<class_of>},
    {"java/lang/System", "identityHashCode", {}, kIntrinsic<drawn_hash>},
    {"java/lang/System", "arraycopy", {}, kIntrinsic<copy_like_arrays>},
    {"java/lang/Class", "isArray", {}, kIntrinsic<mirror_is_array>},
    {"java/lang/Class", "isPrimitive", {}, kIntrinsic<mirror_is_primitive>},
    {"java/lang/Class", "isInstance", {}, kIntrinsic<mirror_has_instance>},
    {"java/lang/Thread", "currentThread", {}, kIntrinsic<running_thread>},
    {"java/lang/Float", "floatToRawIntBits", {}, kIntrinsic<same_bits<uint32_t>>},
    {"java/lang/Float", "intBitsToFloat", {}, kIntrinsic<same_bits<uint32_t>>},
    {"java/lang/Double", "doubleToRawLongBits", {}, kIntrinsic<same_bits<uint64_t>>},
    {"java/lang/Double", "longBitsToDouble", {}, kIntrinsic<same_bits<uint64_t>>},
    {"java/lang/StrictMath", "sqrt", {}, kIntrinsic<square_root>},
    PEEP_UNSAFE_ACCESSORS(Byte, int8_t),
    PEEP_UNSAFE_ACCESSORS(Short, int16_t),
    PEEP_UNSAFE_ACCESSORS(Char, uint16_t),
    PEEP_UNSAFE_ACCESSORS(Int, uint32_t),
    PEEP_UNSAFE_ACCESSORS(Long, uint64_t),
    PEEP_UNSAFE_ACCESSORS(Reference, Ref),
    {kUnsafe, "compareAndSetInt", {}, kIntrinsic<unsafe_compare_and_set<uint32_t>>},
    {kUnsafe, "compareAndSetLong", {}, kIntrinsic<unsafe_compare_and_set<uint64_t>>},
    {kUnsafe, "compareAndSetReference", {}, kIntrinsic<unsafe_compare_and_set<Ref>>},
    {kUnsafe, "loadFence", {}, kIntrinsic<unsafe_fence>},
    {kUnsafe, "storeFence", {}, kIntrinsic<unsafe_fence>},
    {kUnsafe, "fullFence", {}, kIntrinsic<unsafe_fence>},
};

}  // namespace

Handler library::intrinsic(const Method& method) {
  if (!method.owner->loader->is_boot()) return nullptr;
  for (const IntrinsicMethod& known : method.is(acc::kNative) ? kNativeIntrinsics : java_intrinsics()) {
    if (known.name == method.name && known.owner == method.owner->name &&
        (known.descriptor.empty() || known.descriptor == method.descriptor)) {
      return known.handler;
    }
  }
  return nullptr;
}

}  // namespace peep::vm
