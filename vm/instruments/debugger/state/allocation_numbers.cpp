#include "vm/instruments/debugger/state/allocation_numbers.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "gc/fates.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm::debugger {
namespace {

// Neighbours in the heap that were neighbours when they were made. Each stretch ends where the next begins.
struct Stretch {
  Ref start;
  uint64_t number;

  uint64_t number_at(Ref place) const { return number + gc::bytes_between(start, place) / gc::kObjectAlignment; }
};
// Collections keep the heap's order, so both members ascend.
struct Stretches : std::vector<Stretch> {};

// The numbers that are known to be those of objects. To find that out takes a walk through the nursery.
struct SureNumbers : std::unordered_set<uint64_t> {};

auto stretch_with(Ref place) { return std::ranges::upper_bound(lasting<Stretches>(), place, {}, &Stretch::start) - 1; }

void extend(Stretches& stretches, Ref start, uint64_t number) {
  if (stretches.empty() || stretches.back().number_at(start) != number) stretches.push_back({start, number});
}

void slide_stretches(const gc::Fates& fates) {
  auto& stretches = lasting<Stretches>();
  const gc::Range collected = fates.collected();
  const auto first = stretch_with(collected.begin);
  const std::vector<Stretch> before(first, stretches.end());
  stretches.erase(first->start == collected.begin ? first : first + 1, stretches.end());

  auto source = before.begin();
  fates.for_each_live_run([&](gc::Range run, Ref destination) {
    while (source + 1 != before.end() && source[1].start <= run.begin) ++source;
    extend(stretches, destination, source->number_at(run.begin));
    while (source + 1 != before.end() && source[1].start < run.end) {
      ++source;
      extend(stretches, gc::advance(destination, gc::bytes_between(run.begin, source->start)), source->number);
    }
  });
  extend(stretches, fates.boundary_destination(collected.end), before.back().number_at(collected.end));
}

void note_as_sure(uint64_t number) {
  constexpr size_t kMostKept = 1 << 16;
  auto& sure = lasting<SureNumbers>();
  if (sure.size() == kMostKept) sure.clear();
  sure.insert(number);
}

}  // namespace

void follow_allocation_numbers() {
  lasting<Stretches>().push_back({heap_boundaries().base, 1});
  events::objects_moving.listen(slide_stretches);
}

uint64_t allocation_number_of(const Object& object) {
  const uint64_t number = stretch_with(gc::ref_of(&object))->number_at(gc::ref_of(&object));
  note_as_sure(number);
  return number;
}

uint64_t next_allocation_number() { return lasting<Stretches>().back().number_at(heap_boundaries().top); }

Object* object_numbered(uint64_t number) {
  const auto& stretches = lasting<Stretches>();
  const auto next = std::ranges::upper_bound(stretches, number, {}, &Stretch::number);
  if (next == stretches.begin()) return nullptr;
  const Stretch& stretch = next[-1];
  if (number >= stretch.number_at(next != stretches.end() ? next->start : heap_boundaries().top)) return nullptr;
  const Ref place = gc::advance(stretch.start, (number - stretch.number) * gc::kObjectAlignment);
  if (!lasting<SureNumbers>().contains(number) && object_covering(place) != object_at(place)) return nullptr;
  note_as_sure(number);
  return object_at(place);
}

}  // namespace peep::vm::debugger
