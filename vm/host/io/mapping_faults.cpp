#include "vm/host/io/mapping_faults.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "vm/host/processor/processor.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/host.h"
#include "vm/runtime/threads/async_exceptions.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

bool host::has_mapping_fault = false;

namespace {

struct Displaced {
  std::span<std::byte> home;
  void* now_at;
};

std::vector<Displaced> displaced_mappings;

const void* library_of(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

// In the VM's own code, or in libc for a builtin. As on HotSpot, a fault in JNI code is a crash.
bool is_unsafe_access(const ucontext_t& context) {
  if (library_of(processor::interrupted_instruction(context)) == library_of(&displaced_mappings)) return true;
  const Method* method = current_thread->stack.fp != nullptr ? frame_method(current_thread->stack.fp) : nullptr;
  return method != nullptr && method->builtin != nullptr;
}

// Allocating is safe here: the fault came from an access to a file, so not from inside malloc.
std::span<std::byte> mapping_around(const void* address) {
  const auto wanted = reinterpret_cast<uintptr_t>(address);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const uintptr_t start = std::stoull(line, nullptr, 16);
    const uintptr_t end = std::stoull(line.substr(line.find('-') + 1), nullptr, 16);
    if (start <= wanted && wanted < end) return {reinterpret_cast<std::byte*>(start), end - start};
  }
  return {};
}

bool map_blank(void*& address, size_t size) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address != nullptr ? MAP_FIXED : 0);
  address = mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  return address != MAP_FAILED;
}

bool move_mapping(void* from, size_t size, void* to) {
  return mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to) != MAP_FAILED;
}

}  // namespace

bool absorb_mapping_fault(const void* address, const ucontext_t& context) {
  if (current_thread == nullptr || !is_unsafe_access(context)) return false;
  const std::span<std::byte> home = mapping_around(address);
  void* stand_in = home.data();
  void* aside = nullptr;
  if (home.empty() || !map_blank(aside, home.size()) || !move_mapping(home.data(), home.size(), aside) ||
      !map_blank(stand_in, home.size())) {
    return false;
  }
  displaced_mappings.push_back({home, aside});
  host::has_mapping_fault = true;
  end_slice();
  return true;
}

void host::settle_mapping_fault() {
  for (const auto [home, now_at] : displaced_mappings) {
    if (!move_mapping(now_at, home.size(), home.data())) fatal("cannot restore a mapped file after a fault in it");
  }
  displaced_mappings.clear();
  host::has_mapping_fault = false;
  throw_fault_later(*current_thread);
}

}  // namespace peep::vm
