#include "gc/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>
#include <system_error>

#include "gc/options.h"
#include "gc/ref.h"

namespace peep::gc {
namespace {

// Low bases come first: they leave room for the largest heap, and AddressSanitizer owns everything from 2 GiB up.
constexpr std::array<size_t, 8> kBasesInMiB = {256, 64, 16, 1024, 2048, 4096, 8192, 16384};

void* map(void* address, size_t bytes, int flags) {
  return mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

[[noreturn]] void refuse(size_t bytes, const char* purpose, int error) {
  throw std::runtime_error("cannot reserve " + std::to_string(round_up(bytes, kMiB) / kMiB) + " MiB for " + purpose +
                           " (" + std::generic_category().message(error) + "); try a smaller -Xmx");
}

}  // namespace

void zero_and_release(void* start, size_t bytes) {
  auto* const first = static_cast<std::byte*>(start);
  const auto address = reinterpret_cast<uintptr_t>(start);
  const size_t head = std::min(bytes, round_up(address, Mapping::kGranule) - address);
  size_t body = (bytes - head) / Mapping::kGranule * Mapping::kGranule;
  if (body != 0 && madvise(first + head, body, MADV_DONTNEED) != 0) {
    body = 0;
  }
  std::memset(first, 0, head);
  std::memset(first + head + body, 0, bytes - head - body);
}

Mapping Mapping::anywhere(size_t bytes) {
  bytes = round_up(bytes, kGranule);
  void* const start = map(nullptr, bytes, 0);
  if (start == MAP_FAILED) {
    refuse(bytes, "the collector's tables", errno);
  }
  return {start, bytes};
}

Mapping Mapping::within_reach_of_refs(size_t bytes) {
  bytes = round_up(bytes, kGranule);
  int error = ENOMEM;
  for (const size_t base : kBasesInMiB) {
    if (bytes >= kAddressLimit - base * kMiB) {  // The end of the heap needs a reference too.
      continue;
    }
    void* const wanted = address_of(advance(Ref::null, base * kMiB));
    void* const start = map(wanted, bytes, MAP_FIXED_NOREPLACE);
    if (start == wanted) {
      return {start, bytes};
    }
    if (start != MAP_FAILED) {
      munmap(start, bytes);  // Kernels before 4.17 take the address as a hint.
    } else if (errno != EEXIST) {
      error = errno;
    }
  }
  refuse(bytes, "the heap at an address below 32 GiB", error);
}

Mapping::~Mapping() { munmap(start_, bytes_); }

bool Mapping::release_from(size_t offset) {
  offset = round_up(offset, kGranule);
  return offset >= bytes_ || madvise(as<std::byte>() + offset, bytes_ - offset, MADV_DONTNEED) == 0;
}

void Mapping::prefer_huge_pages_from(size_t offset) {
  offset = round_up(offset, kGranule);
  // Where Arm's pages are 16 or 64 KiB, a huge one is 32 or 512 MiB: more than many programs' whole heap.
  if (offset < bytes_ && getpagesize() == 4 * kKiB) {
    madvise(as<std::byte>() + offset, bytes_ - offset, MADV_HUGEPAGE);  // Advice only, so a refusal is harmless.
  }
}

}  // namespace peep::gc
