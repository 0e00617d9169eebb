// A backtrace is a long[] with an entry per frame. If a frame's class could be unloaded, it is instead an Object[]
// of that array and the loaders that must stay alive.
#include "vm/runtime/exceptions/backtrace.h"

#include <algorithm>

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/exceptions/exhaustion.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// An entry is a Method*, with the bci above it and flags in its lowest bits. In a class that has been redefined, the
// version's number follows in a word of its own.
constexpr unsigned kBciShift = 48;
constexpr uint64_t kBelowHiddenFrame = 1, kHasVersion = 2;
constexpr uint64_t kMethodMask = (uint64_t{1} << kBciShift) - 1 - kBelowHiddenFrame - kHasVersion;

std::span<const uint64_t> entries_of(Array* backtrace) {
  if (backtrace == nullptr) return {};
  if (!backtrace->cls().component->is_primitive()) backtrace = as_array(backtrace->at(0));
  return {backtrace->data<uint64_t>(), static_cast<size_t>(backtrace->length)};
}

// Leaves out the frames that are only making the throwable.
CallStack origin_of(const Class& thrown) {
  CallStack call(frames_of(current_actor()));
  const auto is_own = [&] { return call != call.end() && thrown.is_subtype_of(*(*call).method->owner); };
  while (is_own() && library::fills_in_trace(*(*call).method)) ++call;
  while (is_own() && (*call).method->is_constructor()) ++call;
  return call;
}

Array* make_backtrace(std::span<const uint64_t> entries, const std::vector<Loader*>& loaders) {
  const Handle frames(new_array(Type::j, static_cast<int32_t>(entries.size())));
  std::ranges::copy(entries, frames.array()->data<uint64_t>());
  if (loaders.empty()) return frames.array();
  Array* bundle = new_array_of(*object_class, static_cast<int32_t>(loaders.size()) + 1);
  bundle->put(0, frames);
  for (size_t i = 0; i < loaders.size(); ++i) bundle->put(i + 1, loaders[i]->object());
  return bundle;
}

}  // namespace

void fill_in_stack_trace(Object* throwable) {
  uint64_t entries[2 * kMaxTraceDepth];
  size_t words = 0, depth = 0;
  uint64_t flag = 0;
  std::vector<Loader*> loaders;
  for (const auto [method, bci, version] : origin_of(throwable->cls())) {
    if (method->is_hidden()) {
      flag = kBelowHiddenFrame;
      continue;
    }
    entries[words++] = reinterpret_cast<uint64_t>(method) | uint64_t{bci} << kBciShift | flag;
    if (version != 0) {
      entries[words - 1] |= kHasVersion;
      entries[words++] = version;
    }
    Loader* loader = method->owner->loader;
    if (!loader->is_permanent && std::ranges::find(loaders, loader) == loaders.end()) loaders.push_back(loader);
    if (++depth == kMaxTraceDepth) break;
  }

  const Handle kept(throwable);
  // With no room for a trace, the throwable matters more than an OutOfMemoryError would.
  allocate_if_there_is_room([&] {
    kept.set(throwable_backtrace, make_backtrace({entries, words}, loaders));
    kept.set(throwable_depth, static_cast<int32_t>(depth));
  });
}

std::vector<Position> recorded_trace(Object* throwable) { return positions_in(throwable->get(throwable_backtrace)); }

std::vector<Position> positions_in(Object* backtrace) {
  std::vector<Position> trace;
  const std::span<const uint64_t> words = entries_of(as_array(backtrace));
  for (auto word = words.begin(); word != words.end(); ++word) {
    const uint64_t entry = *word;
    const auto version = static_cast<uint16_t>((entry & kHasVersion) != 0 ? *++word : 0);
    trace.push_back(
        {reinterpret_cast<Method*>(entry & kMethodMask), static_cast<uint16_t>(entry >> kBciShift), version});
  }
  return trace;
}

bool has_hidden_origin(Object* throwable) {
  const std::span<const uint64_t> entries = entries_of(as_array(throwable->get(throwable_backtrace)));
  return !entries.empty() && (entries[0] & kBelowHiddenFrame) != 0;
}

}  // namespace peep::vm
