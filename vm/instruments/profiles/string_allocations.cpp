#include "vm/instruments/profiles/string_allocations.h"

#include <algorithm>
#include <span>
#include <vector>

#include "gc/fates.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

struct NewString {
  Ref object;  // null once it is counted
  PlaceId place;
};

struct NewByteArray {
  Ref object;
  bool is_taken = false;
};

// Both are in the heap's own order, and slide down with it.
std::vector<NewString> uncounted_strings;
std::vector<NewByteArray> new_byte_arrays;

// The array's bytes, the first time that it is asked for.
size_t take_array(Array* array) {
  const auto found = std::ranges::lower_bound(new_byte_arrays, gc::ref_of(array), {}, &NewByteArray::object);
  if (found == new_byte_arrays.end() || found->object != gc::ref_of(array) || found->is_taken) return 0;
  found->is_taken = true;
  return shaped_size(array);
}

bool is_made(const NewString& string) { return string_array(object_at(string.object)) != nullptr; }

void count_string(NewString& string) {
  Object* object = object_at(string.object);
  Array* array = string_array(object);
  lasting<StringRows>()[string.place].add(shaped_size(object) + (array != nullptr ? take_array(array) : 0));
  string.object = Ref::null;
}

// The youngest first: in `new String(text())` the copy is allocated before the original, and finished after it.
template <class IsFinished>
void count_finished_strings(IsFinished is_finished) {
  std::for_each(uncounted_strings.rbegin(), uncounted_strings.rend(), [&](NewString& string) {
    if (is_finished(string)) count_string(string);
  });
  std::erase_if(uncounted_strings, [](const NewString& string) { return string.object == Ref::null; });
}

void follow_strings(const gc::Fates& fates) {
  // One that dies with no array had a constructor that threw.
  count_finished_strings(
      [&](const NewString& string) { return is_made(string) || fates.destination(string.object) == Ref::null; });
  for (NewString& string : uncounted_strings) string.object = fates.destination(string.object);

  const auto collected = std::ranges::lower_bound(new_byte_arrays, fates.collected().begin, {}, &NewByteArray::object);
  auto kept = collected;
  for (const NewByteArray& array : std::span(collected, new_byte_arrays.end())) {
    const Ref destination = fates.destination(array.object);
    if (destination != Ref::null && !array.is_taken) *kept++ = {destination};
  }
  new_byte_arrays.erase(kept, new_byte_arrays.end());
}

}  // namespace

void watch_strings(bool watch) {
  is_watching_strings = watch;
  watch_allocations(watch);
  events::objects_moving.listen(follow_strings, watch);
  uncounted_strings = std::vector<NewString>();
  new_byte_arrays = std::vector<NewByteArray>();
}

void note_for_strings(Object* object, const AllocationKey& key) {
  if (key.is_listed == 0) return;
  const Class& cls = object->cls();
  if (cls.is_array() && cls.component->type == Type::b) new_byte_arrays.push_back({gc::ref_of(object)});
  if (&cls != &*string_class) return;
  // Now, before this one can share their arrays.
  for (; !uncounted_strings.empty() && is_made(uncounted_strings.back()); uncounted_strings.pop_back()) {
    count_string(uncounted_strings.back());
  }
  uncounted_strings.push_back({gc::ref_of(object), key.place});
}

StringRows& settled_string_rows() {
  count_finished_strings(is_made);
  return lasting<StringRows>();
}

}  // namespace peep::vm
