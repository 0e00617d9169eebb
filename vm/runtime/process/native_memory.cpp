#include "vm/runtime/process/native_memory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <utility>

#include "stats/plumbing/descriptor.h"
#include "vm/runtime/exceptions/exhaustion.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/process/spare_descriptors.h"
#include "vm/runtime/process/vm_process.h"

namespace peep::vm {

bool is_native_memory_low = false;

namespace {

// A part holds a C stack. The first is spent in silence, so that a program which was refused a thread can handle that.
// The last is the report's.
constexpr size_t kParts = 4, kPartBytes = kNativeReserveBytes / kParts;

std::array<void*, kParts> parts;
size_t parts_held = 0;

enum class OnFailure : uint8_t { end_vm, throw_at_once, borrow };
// The model puts all of libjvm.so's thread-local memory in place when it is loaded. Otherwise the first C++ throw would
// allocate it, and a failure then would end the process.
[[gnu::tls_model("initial-exec")]] thread_local constinit OnFailure on_failure = OnFailure::end_vm;

// Writable, so that it counts against every limit, but never written.
void* map_untouched(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start != MAP_FAILED ? start : nullptr;
}

// These two allocate nothing.
bool are_mappings_used_up() {
  const FreedDescriptors freed;
  std::array<char, 4096> text{};
  const stats::Descriptor limit_file(open("/proc/sys/vm/max_map_count", O_RDONLY | O_CLOEXEC));
  if (read(limit_file.get(), text.data(), text.size() - 1) <= 0) return false;
  int64_t left = std::atoll(text.data());
  const stats::Descriptor maps(open("/proc/self/maps", O_RDONLY | O_CLOEXEC));
  for (ssize_t count = 0; (count = read(maps.get(), text.data(), text.size())) > 0;) {
    left -= std::count(text.begin(), text.begin() + count, '\n');
  }
  return left <= static_cast<int64_t>(2 * kParts);
}

const char* limit_met() {
  const auto is_limited = [](int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  };
  if (are_mappings_used_up()) return "the process has all the mappings that vm.max_map_count allows";
  if (is_limited(RLIMIT_AS)) return "the process has all the address space that ulimit -v allows";
  return is_limited(RLIMIT_DATA) ? "the process has all the memory that ulimit -d allows" : "the system has no more";
}

[[noreturn]] void end_for_lack_of_memory() {
  std::fprintf(stderr, "peep: fatal: no memory outside the Java heap: %s\n", limit_met());
  // If this fails too, it comes back here and does nothing.
  if (gettid() == vm_thread_id) finish(Completeness::cut_short);
  _exit(EXIT_FAILURE);
}

void on_failed_allocation() {
  if (gettid() != vm_thread_id) end_for_lack_of_memory();
  mallopt(M_TOP_PAD, 0);  // or malloc would ask for more than a part
  if (on_failure == OnFailure::end_vm) return find_native_memory();
  if (on_failure == OnFailure::throw_at_once || !spend_native_reserve()) throw std::bad_alloc();
}

}  // namespace

void guard_native_memory() {
  std::set_new_handler(on_failed_allocation);
  // Where `new` may throw, a destructor can still let nothing through.
  static const std::terminate_handler usual = std::set_terminate([] {
    if (on_failure != OnFailure::end_vm && std::current_exception()) end_for_lack_of_memory();
    usual();
  });
}

bool restore_native_reserve() {
  for (; parts_held < kParts; ++parts_held) {
    void* part = parts[parts_held] = map_untouched(kPartBytes);
    if (part == nullptr) return false;
    // Neighbours with different advice stay separate mappings, so that giving one up frees a mapping too.
    madvise(part, kPartBytes, parts_held % 2 == 0 ? MADV_RANDOM : MADV_SEQUENTIAL);
  }
  is_native_memory_low = false;
  return true;
}

bool spend_native_reserve() {
  if (parts_held <= 1) return false;
  if (parts_held < kParts && on_failure == OnFailure::end_vm) is_native_memory_low = true;
  munmap(parts[--parts_held], kPartBytes);
  return true;
}

void find_native_memory() {
  if (!spend_native_reserve()) end_for_lack_of_memory();
}

bool has_native_room(size_t bytes) {
  void* room = restore_native_reserve() ? map_untouched(bytes) : nullptr;
  return room != nullptr && munmap(room, bytes) == 0;
}

bool try_allocating(const std::function<void()>& work) {
  const OnFailure earlier = std::exchange(on_failure, OnFailure::throw_at_once);
  bool is_done = true;
  try {
    work();
  } catch (const std::bad_alloc&) {
    is_done = false;
  }
  on_failure = earlier;
  return is_done;
}

BorrowedReserve::BorrowedReserve() { on_failure = OnFailure::borrow; }

BorrowedReserve::~BorrowedReserve() {
  on_failure = OnFailure::end_vm;
  if (restore_native_reserve()) return;
  malloc_trim(0);
  restore_native_reserve();
}

void release_native_reserve() {
  on_failure = OnFailure::end_vm;
  while (parts_held > 0) munmap(parts[--parts_held], kPartBytes);
}

void check_native_memory() {
  if (std::exchange(is_native_memory_low, false) && !restore_native_reserve()) {
    raise_out_of_native_memory("the VM's own tables");
  }
}

std::string describe_native_shortage(std::string_view what) {
  return fmt::format("no memory outside the Java heap for {}: {}", what, limit_met());
}

void raise_out_of_native_memory(std::string_view what) { raise_out_of_resource(describe_native_shortage(what)); }

}  // namespace peep::vm
