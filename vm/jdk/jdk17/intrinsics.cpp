#include "vm/jdk/common/intrinsics/intrinsics.h"

#include <cmath>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/jdk/jdk17/jdk17.h"

namespace peep::vm {
namespace {

double square_root(double value) { return std::sqrt(value); }

std::optional<bool> has_negatives(ByteArray bytes, uint32_t start, uint32_t count) {
  if (!has_range(bytes, start, count)) return std::nullopt;
  return count_up_to<0x7F>(bytes.subspan(start, count)) != count;
}

uint64_t searched_for_negative(bool /*is_found*/, ByteArray bytes, uint32_t start, uint32_t count) {
  return looked_at(count_up_to<0x7F>(bytes.subspan(start, count)), count);
}

// docs/counters.md publishes the Java methods among these.
constexpr IntrinsicMethod kIntrinsics[] = {
    {"java/lang/StrictMath", "sqrt", {}, kIntrinsic<square_root>},
    {"jdk/internal/misc/Unsafe", "loadFence", {}, kIntrinsic<unsafe_load_fence>},
    {"jdk/internal/misc/Unsafe", "storeFence", {}, kIntrinsic<unsafe_store_fence>},
    {"java/lang/StringCoding", "hasNegatives", "([BII)Z", kBulkIntrinsic<has_negatives, searched_for_negative>},
};

}  // namespace

std::span<const IntrinsicMethod> jdk17_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
