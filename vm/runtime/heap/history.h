// The heap's peaks and its last collections, which java.lang.management can ask for at any time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gc/options.h"

namespace peep::vm {

struct HeapUse {
  size_t used_bytes = 0;
  size_t total_bytes = 0;
};
HeapUse heap_use();
HeapUse peak_heap_use();
void reset_peak_heap_use();

// Class files and the VM's records of them. Translated code is left out, since instruments change its size.
size_t class_bytes();
size_t peak_class_bytes();
void reset_peak_class_bytes();

// In HotSpot's words, which metrics libraries know.
namespace gc_cause {
constexpr std::string_view kAllocation = "Allocation Failure", kProgram = "System.gc()",
                           kClasses = "Metadata GC Threshold", kTool = "Diagnostic Command";
}  // namespace gc_cause

struct LastCollection {
  gc::Collection kind = gc::Collection::partial;
  int64_t number = 0;  // among those of its kind, from 1
  std::string_view cause;
  int64_t start_nanos = 0;  // uptimes
  int64_t end_nanos = 0;
  HeapUse before{};
  HeapUse after{};
  size_t class_bytes_before = 0;
  size_t class_bytes_after = 0;
};
const LastCollection& last_collection(gc::Collection kind);
// Of either kind.
const LastCollection& last_collection();

// For the next collection only. Without it, the cause is an allocation.
void note_collection_cause(std::string_view cause);
void note_collection_start(gc::Collection kind);
void note_collection_end(gc::Collection kind);

}  // namespace peep::vm
