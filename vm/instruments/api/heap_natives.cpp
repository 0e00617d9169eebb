#include "vm/instruments/api/heap_natives.h"

#include <cstring>
#include <stdexcept>

#include "stats/answers/answers.h"
#include "vm/instruments/heap/walk/reachable_set.h"
#include "vm/instruments/heap/why/why.h"
#include "vm/instruments/profiles/births.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/references.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/native_memory.h"

namespace peep::vm {
namespace {

constexpr std::string_view kHeapApi = "peep/Heap";

void look_for_heap_assertions(ArrivingClass& arriving) {
  static bool is_recording = false;
  if (is_recording || arriving.loader.is_trusted) return;
  is_recording = memmem(arriving.bytes.data(), arriving.bytes.size(), kHeapApi.data(), kHeapApi.size()) != nullptr;
  if (is_recording) record_births(true);
}

bool is_referent_reachable(Object* reference) {
  Object* referent = non_null(reference)->get(reference_referent);
  bool is_reachable = false;
  if (referent != nullptr && !try_allocating([&] { is_reachable = ReachableSet().contains(gc::ref_of(referent)); })) {
    raise_out_of_native_memory("a search of the heap");
  }
  return is_reachable;
}

Object* describe_referent(Object* reference) {
  std::string text = "There is no memory left to find out why.";
  static_cast<void>(try_allocating([&] {
    try {
      std::string answer;
      answer_why(reference->get(reference_referent), answer);
      text = stats::format_why_one(answer);
    } catch (const std::runtime_error& error) {
      text = error.what();
    }
  }));
  return new_string(text);
}

// Null if it is collectable. Nothing runs between the two looks.
Object* describe_if_reachable(Object* reference) {
  return is_referent_reachable(reference) ? describe_referent(reference) : nullptr;
}

constexpr BuiltinMethod kHeapMethods[] = {builtin<is_referent_reachable>("isReachable"),
                                          builtin<describe_if_reachable>("describeIfReachable")};
const BuiltinClass kHeapClass(kHeapApi, kHeapMethods);

}  // namespace

void await_heap_assertions() { events::class_arriving.listen(look_for_heap_assertions); }

}  // namespace peep::vm
