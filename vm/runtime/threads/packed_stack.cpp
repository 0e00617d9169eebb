#include "vm/runtime/threads/packed_stack.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

namespace peep::vm {

// It points into code, which stays because the stacks that use it keep their classes loaded.
struct PackedStack::Pattern {
  using Key = std::vector<const void*>;
  using Table = std::map<Key, Pattern>;

  Table::iterator place;
  size_t users = 0;

  std::vector<uint32_t> words;  // of the slots and then of any notes, with a number from 1 for each reference
  std::vector<uint32_t> reference_words;
  std::vector<Class*> classes;
  std::vector<uint32_t> linkage_frames;
  Instruction* pc = nullptr;
  size_t top_index = 0;
  size_t capacity = 0;
  bool has_notes = false;

  size_t mask_size() const { return (words.size() + 31) / 32; }
};

namespace {

using Pattern = PackedStack::Pattern;

constexpr size_t kWordsPerSlot = sizeof(Slot) / sizeof(uint32_t);

Pattern::Table& patterns() {
  static auto& table = *new Pattern::Table;
  return table;
}

// A pc says whose code it is in, except in a native method.
const Pattern::Key& key_of(const Stack& stack, bool has_notes) {
  static Pattern::Key key;
  key.assign({stack.top().method()});
  if (has_notes) key.push_back(nullptr);  // which is no pc
  for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) key.push_back(frame.pc);
  return key;
}

// The list begins with a word that is none of them. Looking only so far back keeps a deep stack's time linear.
uint32_t number_among(std::vector<uint32_t>& references, uint32_t reference) {
  constexpr size_t kReach = 32;
  if (reference == 0) return 0;
  for (size_t at = references.size() - 1; at != 0 && at + kReach >= references.size(); --at) {
    if (references[at] == reference) return at;
  }
  references.push_back(reference);
  return references.size() - 1;
}

void describe(Pattern& pattern, const Stack& stack) {
  const auto* const first = reinterpret_cast<const Ref*>(stack.frame_at(0));
  for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) {
    for_each_root_of(frame, [&](const Ref* slot) { pattern.reference_words.push_back(slot - first); });
  }
  for (const Position position : CallStack(stack)) pattern.classes.push_back(position.method->owner);
  std::ranges::sort(pattern.classes, {}, &Class::id);
  pattern.classes.erase(std::unique(pattern.classes.begin(), pattern.classes.end()), pattern.classes.end());
  pattern.linkage_frames = stack.linkage_frames;
  pattern.pc = stack.pc;
  pattern.top_index = stack.top_index();
  pattern.capacity = stack.capacity();
}

}  // namespace

PackedStack::PackedStack(const Stack& stack) {
  static std::vector<uint32_t> whole, packed;
  const bool has_notes = stack.notes_ != nullptr;
  const size_t slot_words = stack.capacity_ * kWordsPerSlot;
  whole.resize(has_notes ? 2 * slot_words : slot_words);
  std::memcpy(whole.data(), stack.slots_.get(), slot_words * sizeof(uint32_t));
  if (has_notes) std::memcpy(&whole[slot_words], stack.notes_.get(), slot_words * sizeof(uint32_t));

  const auto [place, is_new] = patterns().try_emplace(key_of(stack, has_notes));
  pattern_ = &place->second;
  ++pattern_->users;
  if (is_new) describe(*pattern_, stack);

  packed.assign(1, 0);
  for (const uint32_t at : pattern_->reference_words) whole[at] = number_among(packed, whole[at]);
  packed[0] = packed.size() - 1;
  if (is_new) {
    pattern_->place = place;
    pattern_->words = whole;
    pattern_->has_notes = has_notes;
  }
  assert(pattern_->words.size() == whole.size() && pattern_->linkage_frames == stack.linkage_frames);

  const size_t mask = packed.size();
  packed.resize(mask + pattern_->mask_size());
  for (size_t at = 0; at < whole.size(); ++at) {
    if (whole[at] == pattern_->words[at]) continue;
    packed[mask + at / 32] |= 1U << at % 32;
    packed.push_back(whole[at]);
  }
  words_ = std::make_unique_for_overwrite<uint32_t[]>(packed.size());
  std::ranges::copy(packed, words_.get());
}

PackedStack& PackedStack::operator=(PackedStack&& other) noexcept {
  std::swap(pattern_, other.pattern_);
  std::swap(words_, other.words_);
  return *this;
}

PackedStack::~PackedStack() {
  if (pattern_ != nullptr && --pattern_->users == 0) patterns().erase(pattern_->place);
}

std::span<const uint32_t> PackedStack::mask() const { return {&words_[1 + words_[0]], pattern_->mask_size()}; }

const std::vector<uint32_t>& PackedStack::restore() const {
  static std::vector<uint32_t> whole;
  whole = pattern_->words;
  const std::span differing = mask();
  const uint32_t* next = differing.data() + differing.size();
  for (size_t group = 0; group < differing.size(); ++group) {
    for (uint32_t bits = differing[group]; bits != 0; bits &= bits - 1)
      whole[group * 32 + std::countr_zero(bits)] = *next++;
  }
  for (const uint32_t at : pattern_->reference_words) whole[at] = whole[at] != 0 ? words_[whole[at]] : 0;
  return whole;
}

Stack PackedStack::unpack() const {
  const std::vector<uint32_t>& whole = restore();
  Stack stack({pattern_->capacity, pattern_->has_notes});
  const size_t slot_bytes = stack.capacity_ * sizeof(Slot);
  std::memcpy(static_cast<void*>(stack.slots_.get()), whole.data(), slot_bytes);
  if (stack.notes_) std::memcpy(static_cast<void*>(stack.notes_.get()), &whole[whole.size() / 2], slot_bytes);
  stack.fp = stack.frame_at(pattern_->top_index);
  stack.pc = pattern_->pc;
  stack.linkage_frames = pattern_->linkage_frames;
  return stack;
}

std::span<Ref> PackedStack::references() const { return {reinterpret_cast<Ref*>(&words_[1]), words_[0]}; }

std::vector<Ref> PackedStack::locals() const {
  const std::vector<uint32_t>& whole = restore();
  std::vector<Ref> values(pattern_->reference_words.size());
  std::ranges::transform(pattern_->reference_words, values.begin(), [&](uint32_t at) { return Ref{whole[at]}; });
  return values;
}

std::span<Class* const> PackedStack::classes() const { return pattern_->classes; }

size_t PackedStack::bytes() const {
  size_t count = 1 + references().size() + mask().size();
  for (const uint32_t bits : mask()) count += std::popcount(bits);
  return count * sizeof(uint32_t);
}

}  // namespace peep::vm
