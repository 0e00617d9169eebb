#include "vm/host/foreign/downcall.h"

#include <cerrno>
#include <cstring>

#include "gc/options.h"
#include "vm/host/io/foreign_code.h"
#include "vm/host/jni/references.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/pulse.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm {
namespace {

// More than a call into Java asks for. So recursion through upcalls overflows here, where Java can catch it.
constexpr size_t kDowncallStackBytes = 384 * gc::kKiB;

bool has_lent_heap = false;

// Returns whether any of the words points into the heap.
bool place_arguments(const FlatSignature& signature, const Slot* arguments, FlatSignature::Words& words) {
  bool points_into_heap = false;
  for (const auto [type, word] : signature.parameters()) {
    words[word] = arguments->bits;
    if (type == Type::reference) {
      const auto* array = arguments->as<Object*>();
      words[word] = reinterpret_cast<uint64_t>(array) + arguments[1].bits;
      points_into_heap |= array != nullptr;
    }
    ++arguments;
  }
  return points_into_heap;
}

// errno is the borrowed identity's, so its address must not be worked out any earlier.
[[gnu::noinline]] uint64_t call_with_words(FlatSignature& signature, FlatSignature::Words& words) {
  using enum CallPlace::Kind;
  const auto pointer = [&](CallPlace::Kind own) {
    return reinterpret_cast<std::byte*>(words[FlatSignature::word_of(own)]);
  };
  boost::container::small_vector<void*, FlatSignature::kUsualWords> values;
  for (size_t at = FlatSignature::kFirstArgument; at < words.size(); ++at) values.push_back(&words[at]);

  std::array<uint64_t, FlatSignature::kMostResultRegisters> registers{};
  void* result = signature.uses(result_address) ? static_cast<void*>(pointer(result_address)) : registers.data();
  ffi_call(signature.cif(), FFI_FN(pointer(function)), result, values.data());

  if (signature.uses(errno_buffer)) std::memcpy(pointer(errno_buffer), &errno, sizeof errno);
  if (signature.uses(result_buffer)) signature.result_layout.to_buffer(registers.data(), pointer(result_buffer));
  return registers[0];
}

}  // namespace

Slot call_down(FlatSignature& signature, const Slot* arguments) {
  if (Fiber::running().bytes_left() < kDowncallStackBytes) raise_stack_overflow();
  if (is_native_memory_low) check_native_memory();
  const LocalScope locals;  // the function may use JNI too

  const int64_t start_nanos = events::native_call_ended.is_watched() ? measured_nanos() : 0;
  uint64_t result = 0;
  const auto call = [&] {
    FlatSignature::Words words(signature.word_count());
    // With no other thread and no upcall, nothing is collected.
    const bool lends_heap = has_lent_heap = place_arguments(signature, arguments, words);
    if (lends_heap) ++switch_bans;
    result = call_with_words(signature, words);
    if (lends_heap) --switch_bans;
    has_lent_heap = false;
  };
  run_foreign_code(std::cref(call));
  if (pulse::is_urging) end_slice();
  if (start_nanos != 0) events::native_call_ended(start_nanos);
  return slot_of_word(signature.result, result);
}

bool is_heap_lent() { return has_lent_heap; }

}  // namespace peep::vm
