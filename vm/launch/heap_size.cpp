#include "vm/launch/heap_size.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "gc/mapping.h"
#include "gc/reservation.h"
#include "stats/plumbing/limits.h"
#include "stats/plumbing/numbers.h"
#include "vm/runtime/process/native_memory.h"

namespace peep::vm {
namespace {

using gc::kMiB;

constexpr size_t kSeededMemory = 16384 * kMiB;
constexpr size_t kSmallHeap = 96 * kMiB * 13 / 10;  // HotSpot's, below which MinRAMPercentage decides
constexpr size_t kSmallestDefaultHeap = 2 * kMiB;
#ifdef __SANITIZE_ADDRESS__
constexpr size_t kLargestDefaultHeap = 1024 * kMiB;  // the sanitizer owns most low addresses
#else
constexpr size_t kLargestDefaultHeap = 30720 * kMiB;  // well inside what 32-bit references reach
#endif
// Start-up's classes and code, the first C stacks and the JDK's native libraries.
constexpr size_t kStartUpBytes = 24 * kMiB + kNativeReserveBytes;

uint64_t container_bytes(const Options& options) {
  return options.container_support ? stats::group_memory().limit_bytes : UINT64_MAX;
}

// What the percentages are of.
uint64_t memory_bytes(const Options& options) {
  if (options.ram.bytes != 0) return options.ram.bytes;
  if (options.peep.seed) return kSeededMemory;
  return std::min<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), container_bytes(options));
}

size_t percent_of(uint64_t bytes, double percent) {
  const double share = std::min<double>(static_cast<double>(bytes) * percent / 100, kLargestDefaultHeap);
  return gc::round_up(static_cast<size_t>(share), kSmallestDefaultHeap);
}

size_t share_of_memory(const Options& options) {
  const uint64_t memory = memory_bytes(options);
  const size_t small_heap = gc::round_up(kSmallHeap, kSmallestDefaultHeap);
  const size_t on_small_machine = percent_of(memory, options.ram.min_percent);
  if (on_small_machine == 0) throw std::runtime_error("-XX:MinRAMPercentage: that leaves no memory for the heap");
  return on_small_machine < small_heap ? on_small_machine
                                       : std::max(small_heap, percent_of(memory, options.ram.max_percent));
}

// With what the VM itself has yet to map taken off.
std::optional<stats::MappingLimit> limit_on_heap(const Options& options) {
  std::error_code missing;
  const uint64_t class_library = std::filesystem::file_size(options.java_home + "/lib/modules", missing);
  std::optional<stats::MappingLimit> limit = stats::tightest_mapping_limit(missing ? 0 : class_library);
  if (limit) limit->spare_bytes -= std::min<uint64_t>(limit->spare_bytes, kStartUpBytes);
  return limit;
}

size_t default_max_bytes(Options& options, const std::optional<stats::MappingLimit>& limit) {
  size_t wanted = share_of_memory(options);
  // The other third is for stacks, classes, direct buffers and native libraries.
  size_t most = limit ? gc::largest_heap_within(limit->spare_bytes / 3 * 2) : SIZE_MAX;
  if (options.peep.seed && options.ram.bytes == 0) most = std::min(most, container_bytes(options) / 4 * 3);
  most = std::max(most, kSmallestDefaultHeap);
  if (!options.peep.seed || wanted <= most) return std::min(wanted, most);

  // Halving gives the same size under limits that are only roughly alike.
  while (wanted > most) wanted /= 2;
  options.is_heap_cut_to_limit = true;
  return wanted;
}

void check_fit(std::string_view cause, size_t max_bytes, const stats::MappingLimit& limit) {
  if (gc::reservation_for(max_bytes) <= limit.spare_bytes) return;
  const size_t most = gc::largest_heap_within(limit.spare_bytes);
  const std::string name = fmt::format("`{} {}`", limit.name, limit.limit_bytes / gc::kKiB);
  if (most < kSmallestDefaultHeap) throw std::runtime_error(name + " leaves the VM no room for a heap");
  const auto size = [](size_t bytes) { return stats::format_memory_size(static_cast<double>(bytes)); };
  throw std::runtime_error(fmt::format(
      "{0}: a heap of {1} takes {2} of address space with the collector's tables, and {3} leaves {4}; "
      "the most that fits is {0}{5}m",
      cause, size(max_bytes), size(gc::reservation_for(max_bytes)), name, size(limit.spare_bytes), most / kMiB));
}

}  // namespace

void choose_heap_size(Options& options) {
  gc::HeapOptions& heap = options.heap;
  const std::optional<stats::MappingLimit> limit = limit_on_heap(options);
  const bool has_max = heap.max_bytes != 0;
  if (!has_max) heap.max_bytes = std::max(heap.initial_bytes, default_max_bytes(options, limit));
  if (heap.initial_bytes > heap.max_bytes) {
    throw std::runtime_error("-Xms: the initial heap is larger than the maximum, -Xmx");
  }
  if (limit) check_fit(has_max ? "-Xmx" : "-Xms", heap.max_bytes, *limit);
  if (heap.initial_bytes == 0 && options.ram.initial_percent != 0) {
    heap.initial_bytes = std::min(percent_of(memory_bytes(options), options.ram.initial_percent), heap.max_bytes);
  }
}

}  // namespace peep::vm
