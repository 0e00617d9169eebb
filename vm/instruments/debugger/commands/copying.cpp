#include "vm/instruments/debugger/commands/copying.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/debugger/wire/packets.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/java_model.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/library.h"

namespace peep::vm::debugger {
namespace {

constexpr size_t kMostObjects = 10'000;

// The VM keeps something of its own for each of the others.
bool is_plain_data(const Class& cls) {
  return !cls.is_thread && !cls.is_continuation && !cls.has_finalizer && cls.strength == gc::Strength::none &&
         &cls != &*class_class && !cls.is_subtype_of(*class_loader_class);
}

struct Described {
  Id id;
  Class* cls;
  std::string_view bytes;
  std::vector<Id> references;
  Object* copy = nullptr;
};

std::vector<Described> read_description(std::string_view description) {
  std::vector<Described> objects;
  for (Reader in(description); !in.rest().empty();) {
    Described& object = objects.emplace_back(Described{in.id(), find_class_with(in.id()), in.text(), {}});
    require(object.cls != nullptr && (object.cls->is_array() || object.cls->state == Class::State::initialized),
            Error::invalid_class);
    object.references.resize(in.count());
    std::ranges::generate(object.references, [&] { return in.id(); });
    for (const Id id : object.references) {
      if (!is_made_in_scratch(id))
        require(!is_of_class(id) || class_with(id).mirror != Ref::null, Error::invalid_object);
    }
  }
  return objects;
}

// While it is locked, the heap grows and nothing moves.
void make_copies(std::vector<Described>& objects) {
  const gc::Tuning tuning = heap_tuning();
  gc::Tuning locked = tuning;
  ++locked.lock_count;
  tune_heap(locked);
  for (Described& object : objects) {
    int32_t length = 0;
    if (object.cls->is_array()) std::memcpy(&length, object.bytes.data(), sizeof length);
    object.copy = object.cls->is_array() ? new_array(*object.cls, length) : new_object(*object.cls);
    std::ranges::copy(object.bytes, object.copy->address<char>(sizeof(Object)));
    JavaModel::for_each_slot(gc::ref_of(object.copy), [](Ref* slot) { *slot = Ref::null; });
  }
  tune_heap(tuning);
}

}  // namespace

std::string describe_objects(Id first) {
  Writer out;
  std::vector<Id> found{first};
  for (size_t next = 0; next < found.size(); ++next) {
    Object* object = object_with(found[next]);
    if (found.size() > kMostObjects || !is_plain_data(object->cls())) return {};
    out.id(found[next])
        .id(id_of(object->cls()))
        .counted({object->address<char>(sizeof(Object)), size_of(object) - sizeof(Object)});
    std::vector<Id> references;
    JavaModel::for_each_slot(gc::ref_of(object),
                             [&](const Ref* slot) { references.push_back(id_of(object_at(*slot))); });
    out.list(references, [&](Id id) {
      out.id(id);
      if (is_made_in_scratch(id) && found.size() <= kMostObjects && std::ranges::count(found, id) == 0)
        found.push_back(id);
    });
  }
  return out.take();
}

Object* copy_from_scratch(Id id) {
  const std::string description = ask_for_description(id).value_or("");
  require(!description.empty(), Error::invalid_object);
  std::vector<Described> objects = read_description(description);
  const HeapFigures heap = heap_figures();
  require(2 * description.size() < heap.max_bytes - (heap.total_bytes - heap.free_bytes), Error::out_of_memory);
  note_disturbance("a debugger set a value");
  make_copies(objects);
  for (const Described& object : objects) {
    auto next = object.references.begin();
    JavaModel::for_each_slot(gc::ref_of(object.copy), [&](Ref* slot) {
      const Id target = *next++;
      *slot = gc::ref_of(is_made_in_scratch(target) ? std::ranges::find(objects, target, &Described::id)->copy
                                                    : object_with(target));
    });
  }
  return objects.front().copy;
}

}  // namespace peep::vm::debugger
