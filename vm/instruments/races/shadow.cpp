#include "vm/instruments/races/shadow.h"

#include <cstring>
#include <span>
#include <unordered_map>

#include "gc/fates.h"
#include "gc/mapping.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm::races {

LastingShadow lasting_shadow;

namespace {

// Memory outside the heap gets cells a page at a time.
constexpr size_t kCellsInPage = 16;
using StaticIndices = std::unordered_map<uintptr_t, uint32_t>;  // of each page's first

// It may forget, since equal splits need not have one number.
constexpr unsigned kKnownSplitBits = 10;
std::array<uint32_t, 1 << kKnownSplitBits> known_splits;

std::span<Cell> cells_of(gc::Range range) {
  const auto at = [](Ref ref) { return shadow().heap + reinterpret_cast<uintptr_t>(gc::address_of(ref)) / kCellBytes; };
  return {at(range.begin), at(range.end)};
}

void move_cells(const gc::Fates& fates) {
  fates.for_each_live_run([](gc::Range run, Ref destination) {
    const std::span<Cell> cells = cells_of(run);
    if (destination != run.begin)
      std::memmove(cells_of({destination, destination}).data(), cells.data(), cells.size_bytes());
  });
  const Ref end = fates.collected().end;
  std::ranges::fill(cells_of({fates.boundary_destination(end), end}), 0);
}

// Another class's statics may come to have the same addresses.
void forget_statics(std::span<Class* const> classes) {
  auto& indices = lasting<StaticIndices>();
  for (const Class* cls : classes) {
    for (const Field& field : cls->fields) {
      if (!field.is(acc::kStatic)) continue;
      const uintptr_t cell = reinterpret_cast<uintptr_t>(field.static_address()) / kCellBytes;
      const auto found = indices.find(cell / kCellsInPage);
      if (found != indices.end()) shadow().statics[found->second + cell % kCellsInPage] = 0;
    }
  }
}

[[gnu::always_inline]] inline void mark_cell(Cell cell) {
  Shadow& all = shadow();
  if (cell < kFirstSplit) return all.accesses.mark(cell);
  is_release(cell) ? all.releases.mark(cell - kFirstRelease) : all.splits.mark(cell - kFirstSplit);
}

void mark_cells(std::span<const Cell> cells) {
  constexpr size_t kBlock = 8;
  for (; cells.size() >= kBlock; cells = cells.subspan(kBlock)) {
    Cell any = 0;
    for (const Cell cell : cells.first<kBlock>()) any |= cell;
    if (any == 0) continue;
    for (const Cell cell : cells.first<kBlock>()) mark_cell(cell);
  }
  for (const Cell cell : cells) mark_cell(cell);
}

// Each pool leads only to those after it here, so it can be read in its own order.
void mark_what_cells_lead_to() {
  Shadow& all = shadow();
  all.splits.for_each_marked([](const Split& bytes) { mark_cells(bytes); });
  all.releases.for_each_marked([](const Release& release) { mark_cell(release.history); });
  all.accesses.for_each_marked([&](const Access& first) {
    for (const Access* access = &first;; access = &all.accesses[access->other_read]) {
      mark_callers(access->callers);
      if (all.accesses.try_mark(access->write)) mark_callers(all.accesses[access->write].callers);
      if (!all.accesses.try_mark(access->other_read)) return;
    }
  });
}

}  // namespace

Cell cell_for(const Split& bytes) {
  if (bytes[0] == bytes[1] && bytes[1] == bytes[2] && bytes[2] == bytes[3]) return bytes[0];
  uint64_t hash = 0;
  for (const Cell cell : bytes) hash = (hash + cell) * 0x9E3779B97F4A7C15;
  uint32_t& known = known_splits[hash >> (64 - kKnownSplitBits)];
  if (!are_alike(shadow().splits[known], bytes)) known = shadow().splits.add(bytes);
  return kFirstSplit + known;
}

uint32_t static_index(const std::byte* address) {
  std::vector<Cell>& cells = shadow().statics;
  const uintptr_t cell = reinterpret_cast<uintptr_t>(address) / kCellBytes;
  const auto [page, is_new] = lasting<StaticIndices>().try_emplace(cell / kCellsInPage, cells.size());
  if (is_new) cells.resize(cells.size() + kCellsInPage);
  return page->second + cell % kCellsInPage;
}

void reserve_shadow() {
  shadow().accesses.add({});
  shadow().splits.add({});
  shadow().releases.add({});
  const gc::Boundaries heap = heap_boundaries();
  const auto* memory = new gc::Mapping(gc::Mapping::anywhere(gc::bytes_between(heap.base, heap.reserved_end)));
  shadow().heap = memory->as<Cell>() - reinterpret_cast<uintptr_t>(gc::address_of(heap.base)) / kCellBytes;
}

void follow_objects() {
  events::objects_moving.listen(move_cells);
  events::classes_unloading.listen(forget_statics);
}

bool sweep_if_due(bool is_after_collection) {
  // A sweep reads every cell, so the larger the heap, the longer it waits.
  constexpr size_t kFewest = 20'000, kCellsForEach = 48;
  const gc::Boundaries heap = heap_boundaries();
  const std::span<const Cell> cells = cells_of({heap.base, heap.top});
  Shadow& all = shadow();
  // Just after a collection no garbage keeps anything.
  const size_t due =
      std::max(kFewest, (cells.size() + all.statics.size()) / kCellsForEach) / (is_after_collection ? 2 : 1);
  if (!all.accesses.has_grown_by(due) && !all.splits.has_grown_by(due) && !all.releases.has_grown_by(due) &&
      !callers_pool().has_grown_by(due)) {
    return false;
  }
  all.accesses.begin_marking();
  all.splits.begin_marking();
  all.releases.begin_marking();
  callers_pool().begin_marking();
  mark_cells(cells);
  mark_cells(all.statics);
  mark_what_cells_lead_to();
  all.accesses.sweep();
  all.splits.sweep();
  all.releases.sweep();
  sweep_callers();
  known_splits = {};
  return true;
}

}  // namespace peep::vm::races
