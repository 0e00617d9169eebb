#include "vm/instruments/debugger/commands/copying.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/debugger/state/ids.h"
#include "vm/instruments/requests/disturbances.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/java_model.h"
#include "vm/runtime/heap/tuning.h"

namespace peep::vm::debugger {
namespace {

constexpr size_t kMostObjects = 10'000;

// The VM keeps something of its own for each of the others, or they hold addresses of the scratch copy's.
bool is_plain_data(const Class& cls) {
  for (const Class* above = &cls; above != nullptr; above = above->super) {
    if (landmarks::holds_addresses(*above) || std::ranges::any_of(above->fields, &Field::is_injected)) return false;
  }
  return !cls.is_thread && !cls.has_finalizer && cls.strength == gc::Strength::none;
}

// A table that is copied has its keys where their hashes put them, even those that the VM has yet to hash.
struct Hashed {
  static Hashed read(Reader& in) { return {in.id(), static_cast<uint32_t>(in.i4())}; }
  static void write(Writer& out, Object* object) {
    out.id(id_of(object)).i4(object != nullptr ? object->status & Object::kHashMask : 0);
  }

  Object* find() const {
    Object* object = is_of_class(id) ? mirror_of(class_with(id)) : object_with(id);
    if (object != nullptr && (object->status & Object::kHashMask) == 0) object->status |= hash;
    return object;
  }

  Id id;
  uint32_t hash;
};

struct Described {
  Hashed self;
  Class* cls;
  std::string_view bytes;
  std::vector<Hashed> references{};
};

bool has_class(const Class* cls) {
  return cls != nullptr && (cls->is_array() || cls->state == Class::State::initialized);
}

// Empty if the VM itself lacks a class of theirs.
std::vector<Described> read_description(std::string_view description) {
  std::vector<Described> objects;
  for (Reader in(description); !in.rest().empty();) {
    Described& object = objects.emplace_back(Described{Hashed::read(in), find_class_with(in.id()), in.text()});
    if (!has_class(object.cls)) return {};
    for (size_t left = in.count(); left > 0; --left) object.references.push_back(Hashed::read(in));
  }
  return objects;
}

// While it is locked, the heap grows and nothing moves.
class LockedHeap {
 public:
  LockedHeap() {
    note_disturbance("a debugger set a value");
    gc::Tuning locked = before_;
    ++locked.lock_count;
    tune_heap(locked);
  }
  LockedHeap(const LockedHeap&) = delete;
  ~LockedHeap() { tune_heap(before_); }

 private:
  gc::Tuning before_ = heap_tuning();
};

void make_copies(const std::vector<Described>& objects) {
  const LockedHeap locked;
  Writer pairs;
  for (const Described& object : objects) {
    int32_t length = 0;
    if (object.cls->is_array()) std::memcpy(&length, object.bytes.data(), sizeof length);
    Object* copy = object.cls->is_array() ? new_array(*object.cls, length) : new_object(*object.cls);
    std::ranges::copy(object.bytes, copy->address<char>(sizeof(Object)));
    JavaModel::for_each_slot(gc::ref_of(copy), [](Ref* slot) { *slot = Ref::null; });
    add_alias(object.self.id, id_of(copy));
    pairs.id(id_of(copy)).id(object.self.id);
  }
  for (const Described& object : objects) {
    auto next = object.references.begin();
    JavaModel::for_each_slot(gc::ref_of(object.self.find()), [&](Ref* slot) { *slot = gc::ref_of(next++->find()); });
  }
  order_scratch(Order::note_copies, pairs.take());
}

void copy_from_scratch(Id id) {
  const std::string description = order_scratch(Order::copy_object, Writer().id(id).take()).value_or("");
  std::vector<Described> objects = read_description(description);
  if (objects.empty()) {
    stats::print_message(
        "that value cannot be copied into the program: it is not plain data of classes that are in use");
    throw Refusal{Error::illegal_argument};
  }
  const HeapFigures heap = heap_figures();
  require(2 * description.size() < heap.max_bytes - (heap.total_bytes - heap.free_bytes), Error::out_of_memory);
  std::erase_if(objects, [](const Described& object) { return has_alias(object.self.id); });
  make_copies(objects);
}

}  // namespace

std::string describe_objects(Id first) {
  Writer out;
  std::vector<Object*> found{object_with(first)};
  std::unordered_set<Object*> seen{found.front()};
  for (size_t next = 0; next < found.size(); ++next) {
    Object* object = found[next];
    if (found.size() > kMostObjects || !is_plain_data(object->cls())) return {};
    Hashed::write(out, object);
    out.id(id_of(object->cls())).counted({object->address<char>(sizeof(Object)), size_of(object) - sizeof(Object)});
    std::vector<Object*> references;
    JavaModel::for_each_slot(gc::ref_of(object), [&](const Ref* slot) { references.push_back(object_at(*slot)); });
    out.list(references, [&](Object* target) {
      Hashed::write(out, target);
      if (is_made_in_scratch(id_of(target)) && seen.insert(target).second) found.push_back(target);
    });
  }
  return out.take();
}

void note_copies(Reader& in) {
  while (!in.rest().empty()) {
    const Id copy = in.id();
    add_alias(copy, in.id());
  }
}

Object* object_to_store(Id id) {
  const bool is_foreign = is_made_in_scratch(id) && !has_alias(id);
  const bool lacks_mirror = !is_made_in_scratch(id) && is_of_class(id) && class_with(id).mirror == Ref::null;
  if (is_scratch() || (!is_foreign && !lacks_mirror)) return object_with(id);
  require(!is_replica(), Error::access_denied);
  if (lacks_mirror) {
    const LockedHeap locked;
    return mirror_of(class_with(id));
  }
  copy_from_scratch(id);
  return object_with(id);
}

}  // namespace peep::vm::debugger
