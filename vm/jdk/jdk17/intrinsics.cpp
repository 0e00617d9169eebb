#include "vm/jdk/common/intrinsics/intrinsics.h"

#include <algorithm>
#include <cmath>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/natives/unsafe_access.h"
#include "vm/jdk/jdk17/jdk17.h"

namespace peep::vm {
namespace {

double square_root(double value) { return std::sqrt(value); }

std::optional<bool> has_negatives(ByteArray bytes, uint32_t start, uint32_t count) {
  if (!has_range(bytes, start, count)) return std::nullopt;
  uint8_t bits = 0;
  for (const uint8_t byte : bytes.subspan(start, count)) bits |= byte;
  return bits >= 0x80;
}

uint64_t searched_for_negative(bool is_found, ByteArray bytes, uint32_t start, uint32_t count) {
  if (!is_found) return count;
  const ByteArray range = bytes.subspan(start, count);
  return looked_at(std::ranges::find_if(range, [](uint8_t byte) { return byte >= 0x80; }) - range.begin(), count);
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
