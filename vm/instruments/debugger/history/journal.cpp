#include "vm/instruments/debugger/history/journal.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace peep::vm::debugger {

bool Journal::open() {
  if (written_ != nullptr) return true;
  void* memory = mmap(nullptr, sizeof *written_ + capacity_, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return false;
  written_ = new (memory) uint64_t(place_);
  return true;
}

void Journal::close() {
  if (written_ != nullptr) munmap(std::exchange(written_, nullptr), sizeof(uint64_t) + capacity_);
}

template <class Copy>
void Journal::advance(size_t count, Copy copy) {
  for (size_t done = 0; done < count;) {
    const size_t offset = place_ % capacity_, part = std::min(count - done, capacity_ - offset);
    copy(reinterpret_cast<std::byte*>(written_ + 1) + offset, done, part);
    done += part;
    place_ += part;
  }
}

void Journal::write(std::span<const std::byte> bytes) {
  advance(bytes.size(), [&](std::byte* ring, size_t done, size_t part) { std::memcpy(ring, &bytes[done], part); });
  *written_ = place_;
}

bool Journal::read(std::span<std::byte> bytes) {
  if (bytes.size() > *written_ - place_) return false;
  advance(bytes.size(), [&](std::byte* ring, size_t done, size_t part) { std::memcpy(&bytes[done], ring, part); });
  return true;
}

}  // namespace peep::vm::debugger
