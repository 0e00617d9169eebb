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
  uint32_t positives = 0;
  while (positives < count && bytes[start + positives] < 0x80) ++positives;
  return positives;
}

uint64_t searched_for_negative(uint32_t positives, ByteArray /*bytes*/, uint32_t /*start*/, uint32_t count) {
  return looked_at(positives, count);
}

// docs/counters.md publishes the Java methods among these.
constexpr IntrinsicMethod kIntrinsics[] = {
    {"java/lang/StrictMath", "sqrt", "(D)D", kIntrinsic<square_root>},
    {"jdk/internal/misc/Unsafe", "loadFence", "()V", kIntrinsic<unsafe_load_fence>},
    {"jdk/internal/misc/Unsafe", "storeFence", "()V", kIntrinsic<unsafe_store_fence>},
    {"java/lang/StringCoding", "countPositives", "([BII)I", kBulkIntrinsic<count_positives, searched_for_negative>},
};

}  // namespace

std::span<const IntrinsicMethod> Since21::shared_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
