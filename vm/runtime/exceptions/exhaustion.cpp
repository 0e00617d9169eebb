#include "vm/runtime/exceptions/exhaustion.h"

#include <fmt/core.h>

#include <cstdio>

#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/ending.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr size_t kRoomForAnError = 32 * gc::kKiB;
constexpr int kOutOfMemoryStatus = 3;  // HotSpot's

Ref* spare_out_of_memory = nullptr;

// Runs no constructor, since there may be no stack or heap to run one with.
Object* new_bare_error(Class& cls, std::string_view message) {
  const Handle error(new_object(cls));
  if (!message.empty()) error.set(throwable_message, intern(message));
  fill_in_stack_trace(error);
  return error;
}

}  // namespace

void prepare_errors() {
  initialize(*errors::kOutOfMemory);
  initialize(*errors::kStackOverflow);
  spare_out_of_memory = strong_roots().add(new_bare_error(*errors::kOutOfMemory, kHeapIsFull));
}

void raise_out_of_memory(std::string_view message) {
  if (spare_out_of_memory == nullptr) fatal("the heap is too small for the class library to start; raise -Xmx");
  events::heap_exhausted(message);
  if (options().exit_on_out_of_memory) {
    std::puts(fmt::format("Terminating due to {}: {}", errors::kOutOfMemory.text(), message).c_str());
    std::fflush(stdout);
    halt(kOutOfMemoryStatus);
  }
  raise_out_of_resource(message);
}

void raise_out_of_resource(std::string_view message) {
  const AllocationOnTheWayOut allocation;
  if (spare_out_of_memory == nullptr) fatal(fmt::format("OutOfMemoryError as the VM starts: {}", message));
  if (is_allocation_optional) pass_on(object_at(*spare_out_of_memory));
  const HeapFigures heap = heap_figures();
  Object* error = nullptr;
  if (heap.max_bytes - (heap.total_bytes - heap.free_bytes) >= kRoomForAnError) {
    allocate_if_there_is_room([&] { error = new_bare_error(*errors::kOutOfMemory, message); });
  }
  raise(error != nullptr ? error : object_at(*spare_out_of_memory));
}

void raise_stack_overflow() {
  const AllocationOnTheWayOut allocation;
  library::note_stack_overflow();
  raise(new_bare_error(*errors::kStackOverflow, {}));
}

}  // namespace peep::vm
