#include "gc/cards.h"

#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace peep::gc {

alignas(64) Card card_table[kAddressLimit >> kCardShift];

namespace {

constexpr size_t kCardsPerWord = sizeof(uint64_t);
constexpr size_t kCardsPerLine = 64;

static_assert(std::endian::native == std::endian::little, "take_dirty_cards maps low bits to low cards");

uint64_t load_cards(size_t first) {
  uint64_t cards = 0;
  std::memcpy(&cards, &card_table[first], sizeof cards);
  return cards;
}

bool line_is_clean(size_t first) {
  using Pair = uint64_t __attribute__((vector_size(16), may_alias));
  const auto* const pairs = reinterpret_cast<const Pair*>(&card_table[first]);
  const Pair any = (pairs[0] | pairs[1]) | (pairs[2] | pairs[3]);
  return (any[0] | any[1]) == 0;
}

}  // namespace

void remember_range(const Ref* first, size_t count) {
  if (count != 0) {
    std::memset(&card_table[card_of(first)], static_cast<int>(Card::dirty),
                card_of(first + count - 1) - card_of(first) + 1);
  }
}

void clean_cards(Range range) {
  zero_and_release(&card_table[card_from(range.begin)], card_from(range.end) - card_from(range.begin));
}

// `next` stays a multiple of a line, as the heap's base is. The last line may reach past `end`.
std::span<uint32_t> take_dirty_cards(size_t& next, size_t end, std::span<uint32_t> buffer) {
  size_t count = 0;
  size_t line = next;
  for (; line < end && count + kCardsPerLine <= buffer.size(); line += kCardsPerLine) {
    if (line_is_clean(line)) {
      continue;
    }
    for (size_t first = line; first < line + kCardsPerLine; first += kCardsPerWord) {
      for (uint64_t rest = load_cards(first); rest != 0; rest &= rest - 1) {  // A dirty card is a single bit.
        const size_t card = first + static_cast<size_t>(std::countr_zero(rest)) / 8;
        if (card < end) {
          card_table[card] = Card::clean;
          buffer[count++] = static_cast<uint32_t>(card);
        }
      }
    }
  }
  next = line;
  return buffer.first(count);
}

uint64_t words_pointing_into(const Ref* first, Range targets) {
  const auto begin = static_cast<uint32_t>(targets.begin);
  const uint32_t width = static_cast<uint32_t>(targets.end) - begin;
  uint64_t mask = 0;
#ifdef __SSE2__
  // SSE2 compares signed values only; flipping both sign bits makes that the unsigned `word - begin < width`.
  constexpr uint32_t kSign = 0x8000'0000;
  const __m128i bias = _mm_set1_epi32(static_cast<int>(begin ^ kSign));
  const __m128i bound = _mm_set1_epi32(static_cast<int>(width ^ kSign));
  const auto test = [&](size_t index) {
    const __m128i words = _mm_load_si128(reinterpret_cast<const __m128i*>(first + index));
    return _mm_cmplt_epi32(_mm_sub_epi32(words, bias), bound);
  };
#pragma GCC unroll 4
  for (size_t i = 0; i < SlotGroup::kSlots; i += 16) {
    const __m128i hits =
        _mm_packs_epi16(_mm_packs_epi32(test(i), test(i + 4)), _mm_packs_epi32(test(i + 8), test(i + 12)));
    mask |= static_cast<uint64_t>(_mm_movemask_epi8(hits)) << i;
  }
#else
  for (size_t i = 0; i < SlotGroup::kSlots; ++i) {
    uint32_t word = 0;
    std::memcpy(&word, first + i, sizeof word);
    mask |= static_cast<uint64_t>(word - begin < width) << i;
  }
#endif
  return mask;
}

}  // namespace peep::gc
