#include "gc/sizing.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "gc/barrier.h"
#include "gc/mapping.h"
#include "gc/ref.h"

namespace peep::gc {
namespace {

constexpr size_t kSmallestHeap = Mapping::kGranule;
constexpr size_t kLargestHeap = kAddressLimit - 512 * kMiB;
constexpr size_t kDefaultInitial = 8 * kMiB;

// The nursery aims at this multiple of a partial collection's work, which is counted in surviving bytes.
constexpr size_t kNurseryPerWork = 32;
constexpr size_t kWorkPerRoot = 8;
constexpr size_t kWorkPerDirtyCard = 128;
// The nursery may always reach this size, and beyond it the size of the live data.
constexpr size_t kNurseryAllowance = 64 * kMiB;
constexpr size_t kMinOldGrowth = 32 * kMiB;
// However small a percentage is allowed, the heap may outgrow the live data by this much.
constexpr size_t kMinAllowedGrowth = kMiB;

constexpr size_t kEarlyPromotionSample = 256 * kKiB;
constexpr size_t kEarlyPromotionPercent = 75;
constexpr uint32_t kEarlyPromotionRun = 8;

std::string in_kib(size_t bytes) { return std::to_string(bytes / kKiB) + " KiB"; }

size_t checked_max(const HeapOptions& options) {
  if (options.max_bytes < kSmallestHeap) {
    throw std::runtime_error("the maximum heap size (-Xmx) must be at least " + in_kib(kSmallestHeap));
  }
  if (options.max_bytes > kLargestHeap) {
    throw std::runtime_error("the maximum heap size (-Xmx) must be at most " + std::to_string(kLargestHeap / kMiB) +
                             " MiB, because references have 32 bits");
  }
  if (options.initial_bytes > options.max_bytes) {
    throw std::runtime_error("the initial heap size (-Xms, " + in_kib(options.initial_bytes) +
                             ") is larger than the maximum (-Xmx, " + in_kib(options.max_bytes) + ")");
  }
  return round_up(options.max_bytes, Mapping::kGranule);
}

}  // namespace

Sizing::Sizing(const HeapOptions& options)
    : max_(checked_max(options)),
      initial_(options.initial_bytes == 0 ? std::min(kDefaultInitial, max_)
                                          : round_up(options.initial_bytes, Mapping::kGranule)),
      growth_percent_(options.growth_percent),
      futile_limit_(options.futile_limit),
      capacity_(initial_),
      nursery_(min_nursery()) {}

size_t Sizing::old_limit() const { return std::max(live_ + std::max(growth(), kMinOldGrowth), initial_ / 2); }

size_t Sizing::wanted_nursery() const {
  const uint32_t percent = tuning_.collect_memory_percent;
  return percent == 0 ? nursery_ : round_up(capacity_ * percent / 100, kObjectAlignment);
}

size_t Sizing::allowed_bytes() const {
  if (tuning_.allowed_memory_percent == 0) {
    return max_;
  }
  const size_t growth = std::max(live_ * tuning_.allowed_memory_percent / 100, kMinAllowedGrowth);
  return std::clamp(round_up(live_ + growth, Mapping::kGranule), initial_, max_);
}

size_t Sizing::allowed_room() const { return std::max(allowed_bytes(), used_) - used_; }

bool Sizing::full_is_due() const {
  const bool has_grown =
      tuning_.allowed_memory_percent == 0 ? used_ > old_limit() : allowed_room() < (allowed_bytes() - live_) / 4;
  // Near the maximum the nursery is whatever room remains, and a tiny one is not worth a partial collection.
  return has_grown || room() < std::max((max_ - live_) / 8, max_ / 256);
}

bool Sizing::promote_early(size_t aged_bytes, size_t surviving_aged_bytes) {
  // Early promotion leaves no aged objects to learn from, so it lapses and has to be earned again.
  if (aged_bytes >= kEarlyPromotionSample && surviving_aged_bytes * 100 >= aged_bytes * kEarlyPromotionPercent) {
    early_promotions_left_ = kEarlyPromotionRun;
  }
  if (early_promotions_left_ == 0) {
    return false;
  }
  --early_promotions_left_;
  return true;
}

void Sizing::after_partial(Cause cause, size_t used_bytes, const PartialWork& work) {
  used_ = used_bytes;
  if (cause != Cause::allocation) {
    return;
  }
  const size_t cost =
      work.survivor_bytes + work.roots * kWorkPerRoot + work.dirty_cards * kWorkPerDirtyCard + used_ / kCardBytes;
  const size_t wanted = std::clamp(cost * kNurseryPerWork, nursery_ - nursery_ / 4, nursery_ * 4);
  const size_t ceiling = std::max({kNurseryAllowance, live_, min_nursery()});
  nursery_ = std::clamp(round_up(wanted, kObjectAlignment), min_nursery(), ceiling);
}

void Sizing::after_full(Cause cause, size_t used_bytes, uint64_t total_allocated) {
  used_ = live_ = used_bytes;

  const size_t little = max_ / 50;
  if (room() >= little || (cause == Cause::allocation && total_allocated - allocated_at_full_ >= little)) {
    futile_count_ = 0;
  } else if (cause == Cause::allocation) {
    ++futile_count_;
  }
  if (cause != Cause::stress) {
    allocated_at_full_ = total_allocated;
  }

  // A program that asks for a collection wants memory back; otherwise keep what the next cycle will use.
  const bool requested = cause == Cause::request;
  const size_t needed = requested ? live_ + growth() + min_nursery() : old_limit() + wanted_nursery();
  if (capacity_ / 2 > needed) {
    capacity_ = std::max(initial_, round_up(needed, Mapping::kGranule));
    if (requested) {
      nursery_ = min_nursery();
    }
  }
  capacity_ = std::min(capacity_, allowed_bytes());
}

size_t Sizing::open_nursery(size_t request) {
  return grow_for(used_, std::max(std::min(wanted_nursery(), allowed_room()), request));
}

size_t Sizing::extend_nursery(size_t used_bytes, size_t request) {
  return grow_for(used_bytes, std::max(nursery_, request));
}

size_t Sizing::grow_for(size_t used_bytes, size_t bytes) {
  bytes = std::min(bytes, max_ - used_bytes);
  capacity_ = std::max(capacity_, round_up(used_bytes + bytes, Mapping::kGranule));
  return bytes;
}

void Sizing::trim(size_t used_bytes) {
  nursery_ = min_nursery();
  capacity_ = std::clamp(round_up(used_bytes + nursery_, Mapping::kGranule), initial_, capacity_);
}

}  // namespace peep::gc
