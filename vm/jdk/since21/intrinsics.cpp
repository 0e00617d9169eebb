#include "vm/jdk/common/intrinsics/intrinsics.h"

#include <cmath>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/jdk/since21/since21.h"

namespace peep::vm {
namespace {

double square_root(double value) { return std::sqrt(value); }

std::optional<uint32_t> count_positives(ByteArray bytes, uint32_t start, uint32_t count) {
  if (!has_range(bytes, start, count)) return std::nullopt;
  return count_up_to<0x7F>(bytes.subspan(start, count));
}

uint64_t searched_for_negative(uint32_t positives, ByteArray /*bytes*/, uint32_t /*start*/, uint32_t count) {
  return looked_at(positives, count);
}

template <class T>
uint32_t hash_part(uint32_t hash, Array& array, uint32_t from, uint32_t count) {
  return hash_of_elements(hash, std::span(array.data<T>() + from, count));
}

// `kind` is one of newarray's types, where booleans stand for unsigned bytes. The callers have checked the range.
std::optional<uint32_t> hash_array(Object& elements, uint32_t from, uint32_t count, uint32_t hash, int32_t kind) {
  Array& array = *as_array(&elements);
  switch (new_array_type(kind)) {
    case Type::z:
      return hash_part<uint8_t>(hash, array, from, count);
    case Type::b:
      return hash_part<int8_t>(hash, array, from, count);
    case Type::c:
      return hash_part<uint16_t>(hash, array, from, count);
    case Type::s:
      return hash_part<int16_t>(hash, array, from, count);
    case Type::i:
      return hash_part<uint32_t>(hash, array, from, count);
    default:
      return std::nullopt;
  }
}

uint64_t hashed(uint32_t /*hash*/, Object& /*elements*/, uint32_t /*from*/, uint32_t count) { return count; }

// docs/counters.md publishes the Java methods among these.
constexpr IntrinsicMethod kIntrinsics[] = {
    {"java/lang/StrictMath", "sqrt", "(D)D", kIntrinsic<square_root>},
    {"jdk/internal/misc/Unsafe", "loadFence", "()V", kIntrinsic<unsafe_load_fence>},
    {"jdk/internal/misc/Unsafe", "storeFence", "()V", kIntrinsic<unsafe_store_fence>},
    {"java/lang/StringCoding", "countPositives", "([BII)I", kBulkIntrinsic<count_positives, searched_for_negative>},
    {"jdk/internal/util/ArraysSupport", "vectorizedHashCode", "(Ljava/lang/Object;IIII)I",
     kBulkIntrinsic<hash_array, hashed>},
};

}  // namespace

std::span<const IntrinsicMethod> Since21::shared_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
