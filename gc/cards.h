// Finds the slots of old objects that point into a range of the heap.
//
// Between collections, an old slot that holds a young reference lies on a dirty card. Cards of young objects mean
// nothing, and are cleaned when objects are promoted onto them. A dirty card is first searched for words that look
// like references into the range; the model is asked about those words only.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gc/barrier.h"
#include "gc/mapping.h"
#include "gc/model.h"
#include "gc/ref.h"

namespace peep::gc {

// Up to 64 consecutive slots: bit i stands for first[i].
struct SlotGroup {
  static constexpr size_t kSlots = 64;

  Ref* first;
  uint64_t mask;

  template <class Visit>
  void for_each(Visit visit) const {
    for (uint64_t rest = mask; rest != 0; rest &= rest - 1) {
      visit(first + std::countr_zero(rest));
    }
  }
};

inline constexpr size_t kCacheLine = 64;
inline constexpr size_t kCardWords = kCardBytes >> kRefShift;

inline Ref card_start(size_t card) { return static_cast<Ref>(card * kCardWords); }

// The first card that starts at or after `position`.
inline size_t card_from(Ref position) { return (static_cast<size_t>(position) + kCardWords - 1) / kCardWords; }

// Cleans the cards that start in `range`.
void clean_cards(Range range);

// Cleans and lists dirty cards from `next` up to `end`, as many as fit in `buffer`, and moves `next` past them.
std::span<uint32_t> take_dirty_cards(size_t& next, size_t end, std::span<uint32_t> buffer);

// Which of the 64 words at `first` have a value in `targets`. They need not be references.
uint64_t words_pointing_into(const Ref* first, Range targets);

// For each card of the old generation, the object that covers its first byte.
class ObjectStarts {
 public:
  explicit ObjectStarts(Ref heap_end)
      : memory_(Mapping::anywhere((card_from(heap_end) + 1) * sizeof(Ref))), starts_(memory_.as<Ref>()) {}

  [[nodiscard]] const Ref& operator[](size_t card) const { return starts_[card]; }

  void record(Ref object, Ref end) {
    for (size_t card = card_from(object); card < card_from(end); ++card) {
      starts_[card] = object;
    }
  }

  void shrink_to(Ref heap_end) { memory_.release_from(card_from(heap_end) * sizeof(Ref)); }

 private:
  Mapping memory_;
  Ref* starts_;
};

template <Model M>
class CardScanner {
 public:
  // `holders` starts at the heap's base and ends at an object boundary within the old generation.
  CardScanner(M& model, const ObjectStarts& starts, Range holders, Range targets)
      : model_(model), starts_(starts), holders_(holders), targets_(targets) {}

  // Cleans the dirty cards, and calls visit(SlotGroup) with their slots that point at targets. Returns their number.
  template <class Visit>
  size_t scan(Visit visit) {
    std::array<uint32_t, kBatch> buffer;
    size_t dirty = 0;
    const size_t end = card_from(holders_.end);
    for (size_t next = card_from(holders_.begin); next < end;) {
      const std::span<uint32_t> cards = take_dirty_cards(next, end, buffer);
      for (size_t i = 0; i < cards.size(); ++i) {
        prefetch(cards[std::min(i + kPrefetchDistance, cards.size() - 1)]);
        scan_card(cards[i], visit);
      }
      dirty += cards.size();
    }
    return dirty;
  }

 private:
  static constexpr size_t kBatch = 256;
  static constexpr size_t kPrefetchDistance = 4;

  [[gnu::always_inline]] void prefetch(size_t card) const {
    __builtin_prefetch(&starts_[card]);
    for (size_t offset = 0; offset < kCardBytes; offset += kCacheLine) {
      __builtin_prefetch(address_of(card_start(card)) + offset);
    }
  }

  template <class Visit>
  void scan_card(size_t card, Visit& visit) {
    Ref* first = reinterpret_cast<Ref*>(address_of(card_start(card)));
    Ref* const end = reinterpret_cast<Ref*>(address_of(std::min(card_start(card + 1), holders_.end)));
    for (; first < end; first += SlotGroup::kSlots) {
      SlotGroup candidates{first, words_pointing_into(first, targets_)};
      if (const auto count = static_cast<size_t>(end - first); count < SlotGroup::kSlots) {
        candidates.mask &= (uint64_t{1} << count) - 1;
      }
      SlotGroup slots{first, 0};
      candidates.for_each([&](Ref* word) {
        const auto* const address = reinterpret_cast<const std::byte*>(word);
        model_.for_each_slot_in(object_at(card, ref_of(word)), address, address + sizeof(Ref),
                                [&](const Ref* slot) { slots.mask |= uint64_t{1} << (slot - first); });
      });
      if (slots.mask != 0) {
        visit(slots);
      }
    }
  }

  // Positions only ascend, so the search resumes from the last answer when that is nearer than the card's start.
  Ref object_at(size_t card, Ref position) {
    if (object_end_ < card_start(card)) {
      object_end_ = starts_[card];
    }
    while (object_end_ <= position) {
      object_ = object_end_;
      object_end_ = advance(object_, model_.size_of(object_));
    }
    return object_;
  }

  M& model_;
  const ObjectStarts& starts_;
  Range holders_;
  Range targets_;
  Ref object_ = Ref::null;
  Ref object_end_ = Ref::null;
};

}  // namespace peep::gc
