#include "vm/instruments/heap/native/blocks.h"

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "vm/instruments/profiles/numbering.h"

namespace peep::vm {
namespace {

using Blocks = std::unordered_map<uintptr_t, OffHeapBlock>;
// Most of a library's blocks are freed by the call that took them, so only those that outlast it are given a place.
// A call is known by its thread and its frame.
using NativeCall = std::pair<const Thread*, size_t>;
using UnplacedBlocks = std::map<NativeCall, std::vector<uintptr_t>>;

uint64_t blocks_taken = 0;

NativeCall running_native_call() { return {current_thread, current_thread->stack.top_index()}; }

bool is_in_jni_method() {
  const Method* method = current_thread->stack.fp != nullptr ? current_thread->stack.top().method() : nullptr;
  return method != nullptr && method->builtin == nullptr && method->jni_function != nullptr;
}

void note_block(events::OffHeap kind, uintptr_t address, size_t bytes) {
  const bool is_unsafes = kind == events::OffHeap::unsafe;
  if (!is_unsafes && !is_in_jni_method()) return;  // it is for the VM itself
  const PlaceId place = is_unsafes ? nearby_place(1 + kCallersShown) : place_id({});
  lasting<Blocks>().insert_or_assign(address, OffHeapBlock{address, bytes, address, blocks_taken++, place, kind});
  if (!is_unsafes) lasting<UnplacedBlocks>()[running_native_call()].push_back(address);
}

// A library gives Java the address of a structure, and takes it back in later calls.
std::optional<uintptr_t> handle_in_call(const Method& method, uint64_t result) {
  const auto is_handle = [](uint64_t value) {
    const auto found = lasting<Blocks>().find(value);
    return found != lasting<Blocks>().end() && found->second.kind == events::OffHeap::library;
  };
  if (method.result == Type::j && is_handle(result)) return result;
  const Slot* argument = current_thread->stack.fp + (method.is(acc::kStatic) ? 0 : 1);
  for (const std::string_view parameter : Parameters(method.descriptor)) {
    const uint64_t value = argument++->bits;
    if (type_of(parameter) == Type::j && is_handle(value)) return value;
  }
  return std::nullopt;
}

void place_blocks(const Method& method, uint64_t result) {
  auto taken = lasting<UnplacedBlocks>().extract(running_native_call());
  if (!taken) return;
  auto& blocks = lasting<Blocks>();
  std::erase_if(taken.mapped(), [&](uintptr_t address) { return !blocks.contains(address); });
  if (taken.mapped().empty()) return;
  const PlaceId place = nearby_place(1 + kCallersShown);
  const std::optional<uintptr_t> handle = handle_in_call(method, result);
  for (const uintptr_t address : taken.mapped()) {
    OffHeapBlock& block = blocks.at(address);
    block.place = place;
    block.handle = handle.value_or(address);
  }
}

}  // namespace

const std::unordered_map<uintptr_t, OffHeapBlock>& off_heap_blocks() { return lasting<Blocks>(); }

uint64_t next_block_number() { return blocks_taken; }

std::string_view name_of(events::OffHeap kind) {
  constexpr std::string_view kNames[] = {"off-heap", "native", "mapped"};
  return kNames[static_cast<size_t>(kind)];
}

void watch_off_heap_blocks() {
  events::allocated_off_heap.listen(note_block);
  events::freeing_off_heap.listen([](uintptr_t address) { lasting<Blocks>().erase(address); });
  events::jni_returning.listen(place_blocks);
}

}  // namespace peep::vm
