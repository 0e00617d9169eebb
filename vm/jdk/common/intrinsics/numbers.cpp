// The arithmetic that Peep treats as native. A BigInteger has its most significant digit first.
#include <algorithm>
#include <bit>
#include <cmath>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"

namespace peep::vm {
namespace {

// BigInteger's inner loop: adds `factor` times the digits to those that end `offset` before the end of `sum`.
[[gnu::always_inline]] inline std::optional<uint32_t> multiply_and_add(IntArray sum, IntArray digits, uint32_t offset,
                                                                       uint32_t count, uint32_t factor) {
  if (!has_range(sum, offset, count) || count > digits.size()) return std::nullopt;
  uint32_t* out = sum.data() + sum.size() - offset;
  uint64_t carry = 0;
  while (count-- > 0) {
    carry += uint64_t{digits[count]} * factor + *--out;
    *out = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  return static_cast<uint32_t>(carry);
}

std::optional<Ref> multiply(IntArray left, uint32_t left_count, IntArray right, uint32_t right_count,
                            IntArray product) {
  if (left_count - 1 >= left.size() || right_count - 1 >= right.size() ||
      !has_range(product, left_count, right_count)) {
    return std::nullopt;
  }
  const IntArray digits = product.first(size_t{left_count} + right_count);
  std::ranges::fill(digits, 0);
  for (uint32_t place = 0; place < left_count; ++place) {
    const uint32_t index = left_count - 1 - place;
    digits[index] = multiply_and_add(digits, right, place, right_count, left[index]).value_or(0);
  }
  return array_with(product);
}

uint64_t multiplied_by_digit(uint32_t /*carry*/, IntArray /*sum*/, IntArray /*digits*/, uint32_t /*offset*/,
                             uint32_t count) {
  return count;
}

uint64_t multiplied(Ref /*product*/, IntArray /*left*/, uint32_t left_count, IntArray /*right*/, uint32_t right_count) {
  return uint64_t{left_count} * right_count;
}

template <class T>
int32_t ones(T value) {
  return std::popcount(value);
}
template <class T>
int32_t leading_zeros(T value) {
  return std::countl_zero(value);
}
template <class T>
int32_t trailing_zeros(T value) {
  return std::countr_zero(value);
}
template <class T>
T rotate_left(T value, int32_t distance) {
  return std::rotl(value, distance & (8 * sizeof(T) - 1));
}
template <class T>
T smaller(T left, T right) {
  return left < right ? left : right;
}
template <class T>
T larger(T left, T right) {
  return left < right ? right : left;
}
double magnitude(double value) { return std::fabs(value); }
double floor_of(double value) { return std::floor(value); }
double ceiling_of(double value) { return std::ceil(value); }
template <class T>
T fused_multiply_add(T left, T right, T addend) {
  return std::fma(left, right, addend);
}
int64_t high_product(int64_t left, int64_t right) {
  return static_cast<int64_t>(static_cast<__int128>(left) * right >> 64);
}

uint32_t reverse_int(uint32_t value) { return __builtin_bswap32(value); }
uint64_t reverse_long(uint64_t value) { return __builtin_bswap64(value); }

constexpr std::string_view kMath = "java/lang/Math", kInteger = "java/lang/Integer", kLong = "java/lang/Long";

constexpr IntrinsicMethod kIntrinsics[] = {
    {"java/math/BigInteger", "implMulAdd", "([I[IIII)I", kBulkIntrinsic<multiply_and_add, multiplied_by_digit>},
    {kInteger, "bitCount", "(I)I", kIntrinsic<ones<uint32_t>>},
    {kInteger, "numberOfLeadingZeros", "(I)I", kIntrinsic<leading_zeros<uint32_t>>},
    {kInteger, "numberOfTrailingZeros", "(I)I", kIntrinsic<trailing_zeros<uint32_t>>},
    {kInteger, "rotateLeft", "(II)I", kIntrinsic<rotate_left<uint32_t>>},
    {kLong, "bitCount", "(J)I", kIntrinsic<ones<uint64_t>>},
    {kLong, "numberOfLeadingZeros", "(J)I", kIntrinsic<leading_zeros<uint64_t>>},
    {kLong, "numberOfTrailingZeros", "(J)I", kIntrinsic<trailing_zeros<uint64_t>>},
    {kLong, "rotateLeft", "(JI)J", kIntrinsic<rotate_left<uint64_t>>},
    {kMath, "min", "(II)I", kIntrinsic<smaller<int32_t>>},
    {kMath, "max", "(II)I", kIntrinsic<larger<int32_t>>},
    {kMath, "min", "(JJ)J", kIntrinsic<smaller<int64_t>>},
    {kMath, "max", "(JJ)J", kIntrinsic<larger<int64_t>>},
    {kMath, "abs", "(D)D", kIntrinsic<magnitude>},
    {kMath, "floor", "(D)D", kIntrinsic<floor_of>},
    {kMath, "ceil", "(D)D", kIntrinsic<ceiling_of>},
    {kMath, "fma", "(DDD)D", kIntrinsic<fused_multiply_add<double>>},
    {kMath, "fma", "(FFF)F", kIntrinsic<fused_multiply_add<float>>},
    {kMath, "multiplyHigh", "(JJ)J", kIntrinsic<high_product>},
    {kInteger, "reverseBytes", "(I)I", kIntrinsic<reverse_int>},
    {kLong, "reverseBytes", "(J)J", kIntrinsic<reverse_long>},
    {"java/math/BigInteger", "implMultiplyToLen", "([II[II[I)[I", kBulkIntrinsic<multiply, multiplied>},
};

}  // namespace

std::span<const IntrinsicMethod> number_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
