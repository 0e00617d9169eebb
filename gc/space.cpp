#include "gc/space.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <stdexcept>

#include "gc/options.h"

namespace peep::gc {
namespace {

// Small enough that the zeroed lines are still in the first-level cache when objects are written to them.
constexpr size_t kZeroingStep = 16 * kKiB;

// Huge pages save faults and TLB misses, but would add megabytes to a program that allocates little.
constexpr size_t kSmallPageBytes = 4 * kMiB;

constexpr size_t kSmallestPage = 4 * kKiB;

Mapping reserve(size_t max_bytes) {
  if (bump.top != nullptr) {
    throw std::runtime_error("a process can have only one heap at a time");
  }
  return Mapping::within_reach_of_refs(max_bytes);
}

}  // namespace

Space::Space(size_t max_bytes, bool stress)
    : memory_(reserve(max_bytes)),
      base_(ref_of(memory_.as<std::byte>())),
      first_young_(base_),
      first_new_(base_),
      reserved_end_(advance(base_, max_bytes)),
      nursery_end_(address_of(base_)),
      untouched_(nursery_end_),
      stress_(stress) {
  memory_.prefer_huge_pages_from(kSmallPageBytes);
  bump = {.top = nursery_end_, .limit = nursery_end_, .objects = 0};
}

Space::~Space() { bump = {}; }

void Space::open_nursery(size_t bytes) { nursery_end_ = bump.top + bytes; }

std::byte* Space::promised_end() const { return std::min(bump.top + kZeroingStep, nursery_end_); }

void Space::move_nursery_end(Ref end) { nursery_end_ = std::max(address_of(end), promised_end()); }

std::byte* Space::allocate(size_t bytes) {
  assert(bump.withheld_limit == nullptr && "the fast path is open");
  assert(bytes <= nursery_free_bytes() && bytes % kObjectAlignment == 0);
  std::byte* const object = bump.top;
  std::byte* const limit = object + std::min(bytes + (stress_ ? 0 : kZeroingStep), nursery_free_bytes());
  if (limit > bump.limit) {
    if (bump.limit < untouched_) {
      std::memset(bump.limit, 0, static_cast<size_t>(std::min(limit, untouched_) - bump.limit));
    }
    untouched_ = std::max(untouched_, limit);
    bump.limit = limit;
  }
  bump.top = object + bytes;
  ++bump.objects;
  return object;
}

void Space::finish_collection(Ref first_young, Ref new_top) {
  assert(base_ <= first_young && first_young <= new_top && new_top <= top());
  if (stress_) {
    std::fill(address_of(new_top), bump.top, kPoison);
  }
  first_young_ = first_young;
  first_new_ = new_top;
  bump.top = bump.limit = nursery_end_ = address_of(new_top);
}

void Space::shrink_to(size_t bytes) {
  if (memory_.release_from(bytes)) {
    untouched_ = std::min(untouched_, address_of(base_) + round_up(bytes, Mapping::kGranule));
  }
}

size_t Space::release_free_memory() {
  const std::byte* const touched_end = untouched_;
  shrink_to(static_cast<size_t>(promised_end() - address_of(base_)));
  return round_up(static_cast<size_t>(touched_end - untouched_), kSmallestPage);
}

}  // namespace peep::gc
