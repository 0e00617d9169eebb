#include "vm/instruments/explore/survey.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm::explore {
namespace {

constexpr size_t kMostCells = 1 << 16;

struct Touch {
  Site* site = nullptr;  // null for a read of a final field, which nothing is gained by delaying
  uint32_t thread = 0;
  uint32_t locks = 0;  // a bit for each, by hash
  bool writes = false;

  bool operator==(const Touch&) const = default;
};

// The last few different touches of one address.
struct Cell {
  std::array<Touch, 8> touches;
  uint8_t oldest = 0;
};

std::unordered_map<uintptr_t, Cell>* cells = nullptr;

void compare_touches(const Touch& earlier, const Touch& now) {
  if (earlier.thread == 0 || earlier.thread == now.thread || (earlier.locks & now.locks) != 0) return;
  if (!earlier.writes && !now.writes) return;
  for (Site* site : {earlier.site, now.site}) {
    if (site != nullptr) site->is_contested = true;
  }
}

bool is_called_by_join() {
  const Method* caller = current_thread->stack.top().caller().method();
  return caller != nullptr && landmarks::is_join(*caller);
}

// The VM writes a thread's status and clears a referent, and no point sees that.
bool is_always_contested(const Point& point) {
  using enum Point::Kind;
  return point.kind == signal || point.kind == initializer || point.kind == referent ||
         (point.field != nullptr &&
          ((thread_address.selects(*point.field) && !is_called_by_join()) || is_thread_status(*point.field)));
}

}  // namespace

void survey_step(Runner& runner, const Point& point, Site& site, uintptr_t address) {
  if (point.is_housekeeping || runner.is_scheduling()) return;
  site.is_contested |= is_always_contested(point);
  if (address == 0) return;
  if (point.kind == Point::Kind::unlock) {
    if (!runner.locks.empty()) runner.locks.pop_back();
    return;
  }
  const bool writes = point.writes() || point.kind == Point::Kind::lock;
  const bool is_final_read = !writes && point.field != nullptr && point.field->is(acc::kFinal);
  Touch now{is_final_read ? nullptr : &site, runner.actor_id(), 0, writes};
  for (const uintptr_t lock : runner.locks) now.locks |= 1U << scramble(lock) % 32;
  if (point.kind == Point::Kind::lock) runner.locks.push_back(address);

  if (cells == nullptr) cells = new std::unordered_map<uintptr_t, Cell>;
  if (cells->size() == kMostCells) cells->clear();
  Cell& cell = (*cells)[address];
  if (std::ranges::find(cell.touches, now) != cell.touches.end()) return;
  for (const Touch& earlier : cell.touches) compare_touches(earlier, now);
  cell.touches[cell.oldest++ % cell.touches.size()] = now;
}

void forget_surveyed_addresses() {
  if (cells != nullptr) cells->clear();
}

std::vector<stats::SiteSighting> sightings() {
  std::vector<stats::SiteSighting> seen;
  for (const auto& [key, site] : run->sites) {
    if (site.visits != 0) seen.push_back({key, site.context, site.visits, site.is_contested ? 1U : 0U});
  }
  return seen;
}

}  // namespace peep::vm::explore
