// A page has the kind of its first byte. The live monitor asks several times a second, so nothing here walks the heap.
#include "vm/instruments/heap/mm/page_map.h"

#include <fmt/core.h>
#include <link.h>

#include <cerrno>
#include <stdexcept>

#include "gc/mapping.h"
#include "stats/plumbing/numbers.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

constexpr size_t kMapPageBytes = 4096;
constexpr int64_t kSizesKeptNanos = 3 * kNanosPerSecond;
constexpr Area kScatteredAreas[] = {Area::metadata, Area::code, Area::stacks};

struct PageRun {
  std::string_view kind;
  std::string_view area;
  uintptr_t begin;  // 0 for memory that is scattered over the C heap
  uintptr_t end;
  std::string_view name = {};
};
using PageRuns = std::vector<PageRun>;

uintptr_t page_end(uintptr_t address) { return gc::round_up(address, kMapPageBytes); }
uintptr_t page_start(uintptr_t address) { return address - address % kMapPageBytes; }
uintptr_t page_end(Ref position) { return page_end(reinterpret_cast<uintptr_t>(gc::address_of(position))); }

void add_heap_runs(PageRuns& runs, const gc::Boundaries& heap) {
  const std::string_view young = name_of(Area::young);
  runs.push_back({"old", name_of(Area::old), page_end(heap.base), page_end(heap.first_young)});
  runs.push_back({"aged", young, runs.back().end, page_end(heap.first_new)});
  runs.push_back({"new", young, runs.back().end, page_end(heap.top)});
  runs.push_back({"nursery", young, runs.back().end, page_end(heap.nursery_end)});
  runs.push_back({"free", "free", runs.back().end, page_end(heap.capacity_end)});
}

// Finding these sizes takes a visit to every method and thread.
void add_scattered_runs(PageRuns& runs, bool may_be_stale) {
  static size_t sizes[std::size(stats::kAreaNames)];
  static int64_t stale_at = 0;
  const int64_t now = measured_nanos();
  const bool refreshes = !may_be_stale || now >= stale_at;
  if (refreshes) stale_at = now + kSizesKeptNanos;
  for (const Area area : kScatteredAreas) {
    size_t& bytes = sizes[static_cast<size_t>(area)];
    if (refreshes) bytes = area_bytes(area);
    runs.push_back({name_of(area), name_of(area), 0, page_end(bytes)});
  }
  runs.push_back({name_of(Area::off_heap), name_of(Area::off_heap), 0, page_end(area_bytes(Area::off_heap))});
}

// Only what is mapped from the file: the zeroed tables that follow libjvm.so's data are huge, and mostly untouched.
int add_native_library_run(dl_phdr_info* native_library, size_t /*size*/, void* runs) {
  uintptr_t begin = UINTPTR_MAX;
  uintptr_t end = 0;
  for (const ElfW(Phdr) & segment : std::span(native_library->dlpi_phdr, native_library->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    begin = std::min(begin, native_library->dlpi_addr + segment.p_vaddr);
    end = std::max(end, native_library->dlpi_addr + segment.p_vaddr + segment.p_filesz);
  }
  std::string_view name = *native_library->dlpi_name != '\0' ? native_library->dlpi_name : program_invocation_name;
  name.remove_prefix(name.rfind('/') + 1);
  if (begin < end)
    static_cast<PageRuns*>(runs)->push_back({"library", "library", page_start(begin), page_end(end), name});
  return 0;
}

void write_map(Answer& answer, bool may_be_stale) {
  PageRuns runs;
  add_heap_runs(runs, heap_boundaries());
  add_scattered_runs(runs, may_be_stale);
  dl_iterate_phdr(add_native_library_run, &runs);
  answer.say({}, {{"page_bytes", kMapPageBytes}});
  answer.begin_table("runs", "Runs of 4 KiB pages", {"kind", "area", "address", "pages", "name"});
  for (const PageRun& run : runs) {
    if (run.begin == run.end) continue;
    answer.add_row({run.kind, run.area, Cell::address(run.begin), (run.end - run.begin) / kMapPageBytes,
                    Cell::optional(run.name)});
  }
}

uintptr_t requested_address(const stats::Request& request) {
  const std::optional<uintptr_t> address = stats::parse_integer<uintptr_t>(request.words.back());
  if (request.words.size() != 2 || !address) throw std::runtime_error("expected one address, in decimal");
  return *address;
}

PageRun run_holding(uintptr_t address) {
  gc::Boundaries heap = heap_boundaries();
  heap.capacity_end = heap.reserved_end;  // the heap may have shrunk since the map was drawn
  PageRuns runs;
  add_heap_runs(runs, heap);
  dl_iterate_phdr(add_native_library_run, &runs);
  for (const PageRun& run : runs) {
    if (run.begin <= address && address < run.end) return run;
  }
  throw std::runtime_error(fmt::format("{:#x} is neither in the heap nor in a library", address));
}

const RequestKind kMapRequest("map", [](const stats::Request& request, std::string& reply) {
  if (request.words.size() != 1) throw std::runtime_error("expected nothing after 'map'");
  Answer answer(reply, true);
  write_map(answer, true);
  answer.finish();
});

const RequestKind kPageRequest("page", [](const stats::Request& request, std::string& reply) {
  const uintptr_t address = page_start(requested_address(request));
  const PageRun run = run_holding(address);
  Answer answer(reply, true);
  answer.say({}, {{"address", address}, {"kind", run.kind}, {"area", run.area}, {"name", Cell::optional(run.name)}});
  answer.begin_table("classes", {}, {"class", "count", "bytes"});
  if (run.kind != "library") {
    const Ref first = gc::ref_of(reinterpret_cast<void*>(address));
    const Census census({first, gc::advance(first, kMapPageBytes)});
    for (const auto [bytes, id] : census.ranking()) {
      answer.add_row({class_table[id]->java_name(), census[id].count, bytes});
    }
  }
  answer.finish();
});

}  // namespace

void report_map(Answer& answer) { write_map(answer, false); }

}  // namespace peep::vm
