// The JDK's Java methods that Peep treats as native: a call of one takes no backward branch, however much it does.
// That shows in BRANCH_COUNT, so docs/counters.md publishes this list, and a change to it needs a new version there.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/natives/unsafe_address.h"

namespace peep::vm {
namespace {

bool same_bytes(ByteArray left, ByteArray right) {
  return left.size() == right.size() && std::memcmp(left.data(), right.data(), left.size()) == 0;
}

int32_t compare_latin1(ByteArray left, ByteArray right) {
  const size_t common = std::min(left.size(), right.size());
  for (size_t i = 0; i < common; ++i) {
    if (left[i] != right[i]) return left[i] - right[i];
  }
  return static_cast<int32_t>(left.size() - right.size());
}

uint32_t hash_latin1(ByteArray text) {
  uint32_t hash = 0;
  for (const uint8_t c : text) hash = 31 * hash + c;
  return hash;
}

int32_t index_in(ByteArray text, const void* found) {
  return found != nullptr ? static_cast<int32_t>(static_cast<const uint8_t*>(found) - text.data()) : -1;
}

std::optional<int32_t> find_byte(ByteArray text, uint32_t c, uint32_t from, uint32_t end) {
  if (from > end || end > text.size()) return std::nullopt;
  return index_in(text, std::memchr(text.data() + from, static_cast<uint8_t>(c), end - from));
}

[[gnu::always_inline]] inline std::optional<int32_t> find_bytes(ByteArray text, uint32_t end, ByteArray wanted,
                                                                uint32_t length, uint32_t from) {
  if (from > end || end > text.size() || length == 0 || length > wanted.size()) return std::nullopt;
  return index_in(text, memmem(text.data() + from, end - from, wanted.data(), length));
}

// Copies characters until one is above kLargest, and returns how many that was.
template <class From, class To, unsigned kLargest>
std::optional<uint32_t> copy_while_fitting(std::span<From> source, uint32_t from, std::span<To> target, uint32_t to,
                                           uint32_t count) {
  if (!has_range(source, from, count) || !has_range(target, to, count)) return std::nullopt;
  uint32_t copied = 0;
  for (; copied < count && source[from + copied] <= kLargest; ++copied) target[to + copied] = source[from + copied];
  return copied;
}

[[gnu::always_inline]] inline Attempted inflate(ByteArray source, uint32_t from, CharArray target, uint32_t to,
                                                uint32_t count) {
  return copy_while_fitting<uint8_t, uint16_t, 0xFF>(source, from, target, to, count) ? kDone : std::nullopt;
}

[[gnu::always_inline]] inline std::optional<uint32_t> compress(CharArray source, uint32_t from, ByteArray target,
                                                               uint32_t to, uint32_t count) {
  // What a failure returns has changed between updates of JDK 17, so that case is left to the JDK.
  const std::optional<uint32_t> copied = copy_while_fitting<uint16_t, uint8_t, 0xFF>(source, from, target, to, count);
  return copied == count ? copied : std::nullopt;
}

std::optional<uint16_t> utf16_char(ByteArray bytes, uint32_t index) {
  if (index >= bytes.size() / 2) return std::nullopt;
  return reinterpret_cast<const uint16_t*>(bytes.data())[index];
}

Attempted set_utf16_char(ByteArray bytes, uint32_t index, uint32_t c) {
  if (index >= bytes.size() / 2) return std::nullopt;
  reinterpret_cast<uint16_t*>(bytes.data())[index] = static_cast<uint16_t>(c);
  return kDone;
}

// The first differing element, or the complement of how many are left for the caller to compare: none.
[[gnu::always_inline]] inline int32_t mismatch(Object* left, int64_t left_offset, Object* right, int64_t right_offset,
                                               uint32_t count, uint32_t shift) {
  const auto* one = static_cast<const uint8_t*>(unsafe_address(left, left_offset));
  const auto* other = static_cast<const uint8_t*>(unsafe_address(right, right_offset));
  const size_t size = size_t{count} << shift;
  size_t at = 0;
  while (at + 8 <= size && std::memcmp(one + at, other + at, 8) == 0) at += 8;
  while (at < size && one[at] == other[at]) ++at;
  return at < size ? static_cast<int32_t>(at >> shift) : ~0;
}

template <class T>
void fill(std::span<T> array, T value) {
  for (T& element : array) element = value;
}

template <class T>
Attempted fill_range(std::span<T> array, uint32_t from, uint32_t to, T value) {
  if (from > to || to > array.size()) return std::nullopt;
  fill(array.subspan(from, to - from), value);
  return kDone;
}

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

// How many elements each of the above had to look at.

uint64_t compared_in_order(int32_t /*order*/, ByteArray left, ByteArray right) {
  return looked_at(std::ranges::mismatch(left, right).in1 - left.begin(), std::min(left.size(), right.size()));
}

uint64_t compared_for_equality(bool are_same, ByteArray left, ByteArray right) {
  if (left.size() != right.size()) return 0;
  return are_same ? left.size() : compared_in_order(0, left, right);
}

uint64_t hashed(uint32_t /*hash*/, ByteArray text) { return text.size(); }

uint64_t searched_for_byte(int32_t found, ByteArray /*text*/, uint32_t /*c*/, uint32_t from, uint32_t end) {
  return (found >= 0 ? found + 1 : end) - from;
}

uint64_t searched_for_bytes(int32_t found, ByteArray /*text*/, uint32_t end, ByteArray /*wanted*/, uint32_t length,
                            uint32_t from) {
  if (length > end - from) return 0;
  return (found >= 0 ? found + length : end) - from;
}

uint64_t inflated(ByteArray /*source*/, uint32_t /*from*/, CharArray /*target*/, uint32_t /*to*/, uint32_t count) {
  return count;
}

uint64_t narrowed(uint32_t copied, CharArray /*source*/, uint32_t /*from*/, ByteArray /*target*/, uint32_t /*to*/,
                  uint32_t count) {
  return looked_at(copied, count);
}

uint64_t compared_for_mismatch(int32_t found, Object* /*left*/, int64_t /*left_offset*/, Object* /*right*/,
                               int64_t /*right_offset*/, uint32_t count, uint32_t /*shift*/) {
  return found >= 0 ? found + 1 : count;
}

template <class T>
uint64_t filled(std::span<T> array, T /*value*/) {
  return array.size();
}

template <class T>
uint64_t filled_in_range(std::span<T> /*array*/, uint32_t from, uint32_t to, T /*value*/) {
  return to - from;
}

uint64_t multiplied(uint32_t /*carry*/, IntArray /*sum*/, IntArray /*digits*/, uint32_t /*offset*/, uint32_t count,
                    uint32_t /*factor*/) {
  return count;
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

constexpr std::string_view kLatin1 = "java/lang/StringLatin1", kUtf16 = "java/lang/StringUTF16",
                           kArrays = "java/util/Arrays", kMath = "java/lang/Math", kInteger = "java/lang/Integer",
                           kLong = "java/lang/Long";

constexpr IntrinsicMethod kJavaIntrinsics[] = {
    {kLatin1, "equals", "([B[B)Z", kBulkIntrinsic<same_bytes, compared_for_equality>},
    {kLatin1, "compareTo", "([B[B)I", kBulkIntrinsic<compare_latin1, compared_in_order>},
    {kLatin1, "hashCode", "([B)I", kBulkIntrinsic<hash_latin1, hashed>},
    {kLatin1, "indexOfChar", "([BIII)I", kBulkIntrinsic<find_byte, searched_for_byte>},
    {kLatin1, "indexOf", "([BI[BII)I", kBulkIntrinsic<find_bytes, searched_for_bytes>},
    {kLatin1, "inflate", "([BI[CII)V", kBulkIntrinsic<inflate, inflated>},
    {kUtf16, "compress", "([CI[BII)I", kBulkIntrinsic<compress, narrowed>},
    {kUtf16, "getChar", "([BI)C", kIntrinsic<utf16_char>},
    {kUtf16, "putChar", "([BII)V", kIntrinsic<set_utf16_char>},
    {"java/lang/StringCoding", "implEncodeAsciiArray", "([CI[BII)I",
     kBulkIntrinsic<copy_while_fitting<uint16_t, uint8_t, 0x7F>, narrowed>},
    {"jdk/internal/util/ArraysSupport", "vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I",
     kBulkIntrinsic<mismatch, compared_for_mismatch>},
    {kArrays, "fill", "([BB)V", kBulkIntrinsic<fill<uint8_t>, filled<uint8_t>>},
    {kArrays, "fill", "([SS)V", kBulkIntrinsic<fill<int16_t>, filled<int16_t>>},
    {kArrays, "fill", "([CC)V", kBulkIntrinsic<fill<uint16_t>, filled<uint16_t>>},
    {kArrays, "fill", "([II)V", kBulkIntrinsic<fill<uint32_t>, filled<uint32_t>>},
    {kArrays, "fill", "([JJ)V", kBulkIntrinsic<fill<uint64_t>, filled<uint64_t>>},
    {kArrays, "fill", "([BIIB)V", kBulkIntrinsic<fill_range<uint8_t>, filled_in_range<uint8_t>>},
    {kArrays, "fill", "([IIII)V", kBulkIntrinsic<fill_range<uint32_t>, filled_in_range<uint32_t>>},
    {"java/math/BigInteger", "implMulAdd", "([I[IIII)I", kBulkIntrinsic<multiply_and_add, multiplied>},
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
};

}  // namespace

std::span<const IntrinsicMethod> java_intrinsics() { return kJavaIntrinsics; }

}  // namespace peep::vm
