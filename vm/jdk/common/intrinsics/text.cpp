// Strings' methods that Peep treats as native. A string that is not Latin-1 has two bytes for each character.
#include <algorithm>
#include <cstring>

#include "vm/jdk/common/intrinsics/arrays.h"
#include "vm/jdk/common/intrinsics/intrinsics.h"

namespace peep::vm {
namespace {

// The bytes of a string, read as its characters.
template <class Char>
std::span<Char> text_in(ByteArray bytes) {
  return {reinterpret_cast<Char*>(bytes.data()), bytes.size() / sizeof(Char)};
}

bool same_bytes(ByteArray left, ByteArray right) {
  return left.size() == right.size() && std::memcmp(left.data(), right.data(), left.size()) == 0;
}

template <class Char>
[[gnu::always_inline]] inline int32_t compare(ByteArray left, ByteArray right) {
  const std::span<Char> one = text_in<Char>(left), other = text_in<Char>(right);
  const size_t common = std::min(one.size(), other.size());
  const size_t at = common_bytes(left.data(), right.data(), common * sizeof(Char)) / sizeof(Char);
  return at < common ? one[at] - other[at] : static_cast<int32_t>(one.size() - other.size());
}

template <class Char>
uint32_t hash(ByteArray text) {
  return hash_of_elements(0, text_in<Char>(text));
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

std::optional<int32_t> find_char(ByteArray bytes, uint32_t c, uint32_t from, uint32_t end) {
  const CharArray text = text_in<uint16_t>(bytes);
  if (from > end || end > text.size()) return std::nullopt;
  while (from < end && text[from] != c) ++from;
  return from < end ? static_cast<int32_t>(from) : -1;
}

// Copies characters until one is above kLargest, and returns how many that was.
template <class From, class To, unsigned kLargest>
[[gnu::always_inline]] inline std::optional<uint32_t> copy_while_fitting(std::span<From> source, uint32_t from,
                                                                         std::span<To> target, uint32_t to,
                                                                         uint32_t count) {
  if (!has_range(source, from, count) || !has_range(target, to, count)) return std::nullopt;
  const uint32_t fitting = count_up_to<kLargest>(source.subspan(from, count));
  for (size_t i = 0; i < fitting; ++i) target[to + i] = source[from + i];
  return fitting;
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

Attempted inflate_to_bytes(ByteArray source, uint32_t from, ByteArray target, uint32_t to, uint32_t count) {
  return inflate(source, from, text_in<uint16_t>(target), to, count);
}

std::optional<uint32_t> compress_bytes(ByteArray source, uint32_t from, ByteArray target, uint32_t to, uint32_t count) {
  return compress(text_in<uint16_t>(source), from, target, to, count);
}

Attempted copy_chars(ByteArray source, uint32_t from, uint32_t end, CharArray target, uint32_t to) {
  if (from > end || end > source.size() / 2 || !has_range(target, to, end - from)) return std::nullopt;
  std::memcpy(target.data() + to, text_in<uint16_t>(source).data() + from, size_t{end - from} * 2);
  return kDone;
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

// How many elements each of the above had to look at.

template <class Char>
uint64_t compared_in_order(int32_t /*order*/, ByteArray left, ByteArray right) {
  const size_t common = std::min(left.size(), right.size());
  return looked_at(common_bytes(left.data(), right.data(), common) / sizeof(Char), common / sizeof(Char));
}

uint64_t compared_for_equality(bool are_same, ByteArray left, ByteArray right) {
  if (left.size() != right.size()) return 0;
  return are_same ? left.size() : compared_in_order<uint8_t>(0, left, right);
}

template <class Char>
uint64_t hashed(uint32_t /*hash*/, ByteArray text) {
  return text.size() / sizeof(Char);
}

uint64_t searched_for_byte(int32_t found, ByteArray /*text*/, uint32_t /*c*/, uint32_t from, uint32_t end) {
  return (found >= 0 ? found + 1 : end) - from;
}

uint64_t searched_for_bytes(int32_t found, ByteArray /*text*/, uint32_t end, ByteArray /*wanted*/, uint32_t length,
                            uint32_t from) {
  if (length > end - from) return 0;
  return (found >= 0 ? found + length : end) - from;
}

template <class Target>
uint64_t inflated(ByteArray /*source*/, uint32_t /*from*/, Target /*target*/, uint32_t /*to*/, uint32_t count) {
  return count;
}

template <class Source>
uint64_t narrowed(uint32_t copied, Source /*source*/, uint32_t /*from*/, ByteArray /*target*/, uint32_t /*to*/,
                  uint32_t count) {
  return looked_at(copied, count);
}

uint64_t chars_copied(ByteArray /*source*/, uint32_t from, uint32_t end) { return end - from; }

constexpr std::string_view kLatin1 = "java/lang/StringLatin1", kUtf16 = "java/lang/StringUTF16";

constexpr IntrinsicMethod kIntrinsics[] = {
    {kLatin1, "equals", "([B[B)Z", kBulkIntrinsic<same_bytes, compared_for_equality>},
    {kLatin1, "compareTo", "([B[B)I", kBulkIntrinsic<compare<uint8_t>, compared_in_order<uint8_t>>},
    {kLatin1, "hashCode", "([B)I", kBulkIntrinsic<hash<uint8_t>, hashed<uint8_t>>},
    {kLatin1, "indexOfChar", "([BIII)I", kBulkIntrinsic<find_byte, searched_for_byte>},
    {kLatin1, "indexOf", "([BI[BII)I", kBulkIntrinsic<find_bytes, searched_for_bytes>},
    {kLatin1, "inflate", "([BI[CII)V", kBulkIntrinsic<inflate, inflated<CharArray>>},
    {kUtf16, "compress", "([CI[BII)I", kBulkIntrinsic<compress, narrowed<CharArray>>},
    {kUtf16, "getChar", "([BI)C", kIntrinsic<utf16_char>},
    {kUtf16, "putChar", "([BII)V", kIntrinsic<set_utf16_char>},
    {"java/lang/StringCoding", "implEncodeAsciiArray", "([CI[BII)I",
     kBulkIntrinsic<copy_while_fitting<uint16_t, uint8_t, 0x7F>, narrowed<CharArray>>},
    {kLatin1, "inflate", "([BI[BII)V", kBulkIntrinsic<inflate_to_bytes, inflated<ByteArray>>},
    {kUtf16, "compareTo", "([B[B)I", kBulkIntrinsic<compare<uint16_t>, compared_in_order<uint16_t>>},
    {kUtf16, "hashCode", "([B)I", kBulkIntrinsic<hash<uint16_t>, hashed<uint16_t>>},
    {kUtf16, "indexOfChar", "([BIII)I", kBulkIntrinsic<find_char, searched_for_byte>},
    {kUtf16, "compress", "([BI[BII)I", kBulkIntrinsic<compress_bytes, narrowed<ByteArray>>},
    {kUtf16, "getChars", "([BII[CI)V", kBulkIntrinsic<copy_chars, chars_copied>},
};

}  // namespace

std::span<const IntrinsicMethod> text_intrinsics() { return kIntrinsics; }

}  // namespace peep::vm
