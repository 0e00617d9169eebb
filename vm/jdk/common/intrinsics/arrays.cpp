// The methods on whole arrays that Peep treats as native.
#include "vm/jdk/common/intrinsics/arrays.h"

#include <algorithm>
#include <string_view>

#include "vm/jdk/common/intrinsics/intrinsics.h"
#include "vm/jdk/common/natives/unsafe_address.h"

namespace peep::vm {
namespace {

// The first differing element, or the complement of how many are left for the caller to compare: none.
[[gnu::always_inline]] inline int32_t mismatch(Object* left, int64_t left_offset, Object* right, int64_t right_offset,
                                               uint32_t count, uint32_t shift) {
  const size_t size = size_t{count} << shift;
  const size_t at = common_bytes(static_cast<const uint8_t*>(unsafe_address(left, left_offset)),
                                 static_cast<const uint8_t*>(unsafe_address(right, right_offset)), size);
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

// RFC 4648's two alphabets differ only in their last two digits.
constexpr std::string_view kBase64Digits[] = {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                                              "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"};
constexpr auto kBase64Values = [] {
  std::array<std::array<int8_t, 256>, 2> values{};
  for (size_t alphabet = 0; alphabet < values.size(); ++alphabet) {
    values[alphabet].fill(-1);
    for (int8_t value = 0; value < 64; ++value) values[alphabet][kBase64Digits[alphabet][value]] = value;
  }
  return values;
}();

Attempted encode_base64(Object& /*encoder*/, ByteArray bytes, uint32_t from, uint32_t end, ByteArray text, uint32_t to,
                        bool is_for_urls) {
  const uint32_t groups = (end - from) / 3;
  if (from > end || end > bytes.size() || from + 3 * groups != end || !has_range(text, to, 4 * groups))
    return std::nullopt;
  for (; from != end; from += 3) {
    const uint32_t group = bytes[from] << 16 | bytes[from + 1] << 8 | bytes[from + 2];
    for (int shift = 18; shift >= 0; shift -= 6) text[to++] = kBase64Digits[is_for_urls ? 1 : 0][group >> shift & 63];
  }
  return kDone;
}

// Stops before the first group of four that has anything but digits. Returns the number of bytes.
std::optional<uint32_t> decode_base64(Object& /*decoder*/, ByteArray text, uint32_t from, uint32_t end, ByteArray bytes,
                                      uint32_t to, bool is_for_urls, bool /*is_mime*/) {
  if (from > end || end > text.size() || to > bytes.size()) return std::nullopt;
  const uint32_t start = to;
  for (; end - from >= 4 && bytes.size() - to >= 3; from += 4) {
    int32_t group = 0;
    for (const uint8_t digit : text.subspan(from, 4)) group = group * 64 | kBase64Values[is_for_urls ? 1 : 0][digit];
    if (group < 0) break;
    for (int shift = 16; shift >= 0; shift -= 8) bytes[to++] = group >> shift;
  }
  return to - start;
}

// How many elements each of the above had to look at.

uint64_t compared_for_mismatch(int32_t found, Object* /*left*/, int64_t /*left_offset*/, Object* /*right*/,
                               int64_t /*right_offset*/, uint32_t count) {
  return found >= 0 ? found + 1 : count;
}

template <class T>
uint64_t filled(std::span<T> array) {
  return array.size();
}

template <class T>
uint64_t filled_in_range(std::span<T> /*array*/, uint32_t from, uint32_t to) {
  return to - from;
}

uint64_t encoded(Object& /*encoder*/, ByteArray /*bytes*/, uint32_t from, uint32_t end) { return end - from; }

uint64_t decoded(uint32_t bytes) { return bytes; }

constexpr std::string_view kArrays = "java/util/Arrays";

constexpr IntrinsicMethod kIntrinsics[] = {
    {"jdk/internal/util/ArraysSupport", "vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I",
     kBulkIntrinsic<mismatch, compared_for_mismatch>},
    {kArrays, "fill", "([BB)V", kBulkIntrinsic<fill<uint8_t>, filled<uint8_t>>},
    {kArrays, "fill", "([SS)V", kBulkIntrinsic<fill<int16_t>, filled<int16_t>>},
    {kArrays, "fill", "([CC)V", kBulkIntrinsic<fill<uint16_t>, filled<uint16_t>>},
    {kArrays, "fill", "([II)V", kBulkIntrinsic<fill<uint32_t>, filled<uint32_t>>},
    {kArrays, "fill", "([JJ)V", kBulkIntrinsic<fill<uint64_t>, filled<uint64_t>>},
    {kArrays, "fill", "([BIIB)V", kBulkIntrinsic<fill_range<uint8_t>, filled_in_range<uint8_t>>},
    {kArrays, "fill", "([IIII)V", kBulkIntrinsic<fill_range<uint32_t>, filled_in_range<uint32_t>>},
    {"java/util/Base64$Encoder", "encodeBlock", "([BII[BIZ)V", kBulkIntrinsic<encode_base64, encoded>},
    {"java/util/Base64$Decoder", "decodeBlock", "([BII[BIZZ)I", kBulkIntrinsic<decode_base64, decoded>},
};

}  // namespace

std::span<const IntrinsicMethod> array_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
