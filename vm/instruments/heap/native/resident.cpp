#include "vm/instruments/heap/native/resident.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "gc/mapping.h"
#include "stats/plumbing/descriptor.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm {
namespace {

// Asks the kernel about each page once, if the ranges come in order.
class ResidentPages {
 public:
  size_t bytes_within(uintptr_t begin, uintptr_t end) {
    size_t bytes = 0;
    for (uintptr_t page = begin - begin % page_bytes_; page < end; page += page_bytes_) {
      if (page >= start_ + flags_.size() * page_bytes_ || page < start_) read_from(page, end);
      const bool is_resident = (flags_[(page - start_) / page_bytes_] & 1) != 0;
      if (is_resident) bytes += std::min(end, page + page_bytes_) - std::max(begin, page);
    }
    return bytes;
  }

 private:
  void read_from(uintptr_t page, uintptr_t end) {
    constexpr size_t kMostPages = 1 << 16;
    start_ = page;
    flags_.assign(std::min(gc::round_up(end - page, page_bytes_) / page_bytes_, kMostPages), 0);
    mincore(reinterpret_cast<void*>(page), flags_.size() * page_bytes_, flags_.data());  // or none of them is
  }

  size_t page_bytes_ = getpagesize();
  uintptr_t start_ = 0;
  std::vector<unsigned char> flags_;
};

}  // namespace

void for_each_block_resident(const std::function<void(const OffHeapBlock&, size_t)>& visit) {
  std::vector<const OffHeapBlock*> blocks;
  for (const auto& [address, block] : off_heap_blocks()) blocks.push_back(&block);
  std::ranges::sort(blocks, {}, &OffHeapBlock::address);
  ResidentPages pages;
  for (const OffHeapBlock* block : blocks)
    visit(*block, pages.bytes_within(block->address, block->address + block->bytes));
}

ResidentMemory resident_memory() {
  std::ifstream mappings("/proc/self/smaps");
  if (!mappings) stats::throw_errno("cannot read /proc/self/smaps");
  const gc::Boundaries heap = heap_boundaries();
  const auto address_of = [](Ref position) { return reinterpret_cast<uintptr_t>(gc::address_of(position)); };
  ResidentMemory memory;
  size_t* share = nullptr;
  for (std::string line; std::getline(mappings, line);) {
    uintptr_t start = 0;
    size_t inode = 0, kib = 0;
    if (std::sscanf(line.c_str(), "%" SCNxPTR "-%*x %*s %*x %*s %zu", &start, &inode) == 2) {
      const auto block = off_heap_blocks().find(start);
      share = inode != 0 ? &memory.libraries : nullptr;
      if (block != off_heap_blocks().end() && block->second.kind == events::OffHeap::mapping) share = &memory.mapped;
      if (start >= address_of(heap.base) && start < address_of(heap.reserved_end)) share = &memory.heap;
    } else if (std::sscanf(line.c_str(), "Rss: %zu", &kib) == 1) {
      memory.total += kib * gc::kKiB;
      if (share != nullptr) *share += kib * gc::kKiB;
    }
  }
  return memory;
}

}  // namespace peep::vm
