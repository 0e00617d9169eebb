#include "vm/runtime/classes/registry.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {

Class* class_table[kMaxClasses];
bool class_has_young_roots[kMaxClasses];
Shape shapes[kMaxClasses];

namespace {

uint32_t next_id = 1;
std::vector<uint32_t> free_ids;

uint32_t take_id() {
  if (free_ids.empty()) {
    if (next_id == kMaxClasses) raise_out_of_memory("Too many classes");
    return next_id++;
  }
  const uint32_t id = free_ids.back();
  free_ids.pop_back();
  return id;
}

Shape shape_of(const Class& cls) {
  Shape shape{};
  if (cls.is_array()) {
    const unsigned element_bytes = size_of(cls.component->type);
    shape.kind = cls.component->is_primitive() ? Shape::Kind::primitive_array : Shape::Kind::reference_array;
    shape.base_size = Array::data_offset(element_bytes);
    shape.element_shift = std::countr_zero(element_bytes);
    return shape;
  }
  shape.base_size = cls.instance_size;
  shape.strength = cls.strength;
  for (const uint32_t offset : cls.reference_offsets) {
    if (offset < Shape::kMappedBytes) {
      shape.reference_map |= uint64_t{1} << offset / sizeof(Ref);
    } else {
      shape.kind = Shape::Kind::large_instance;
    }
  }
  return shape;
}

}  // namespace

uint32_t class_id_limit() { return next_id; }

Class& register_class(std::unique_ptr<Class> cls) {
  const uint32_t id = cls->id = take_id();
  shapes[id] = shape_of(*cls);
  class_table[id] = cls.release();
  return *class_table[id];
}

void unregister_class(Class& cls) {
  const std::unique_ptr<Class> owned(&cls);
  class_table[cls.id] = nullptr;
  class_has_young_roots[cls.id] = false;
  free_ids.push_back(cls.id);
}

std::vector<std::unique_ptr<Loader>>& loaders() {
  static auto& all = *new std::vector<std::unique_ptr<Loader>>;
  return all;
}

Loader& boot_loader() {
  static Loader& loader = *new Loader{.is_trusted = true, .is_permanent = true};
  return loader;
}

Loader* existing_loader_of(Object* class_loader) {
  return reinterpret_cast<Loader*>(class_loader->get(loader_address));
}

Loader& loader_of(Object* class_loader) {
  if (class_loader == nullptr) return boot_loader();
  if (Loader* known = existing_loader_of(class_loader)) return *known;
  const NoAllocation no_allocation;
  Loader& loader = *loaders().emplace_back(std::make_unique<Loader>());
  loader.object_slot = weak_roots().add(class_loader);
  using enum library::LoaderKind;
  const library::LoaderKind kind = library::kind_of_loader(class_loader->cls());
  loader.is_permanent = kind == platform || kind == built_in;
  loader.is_trusted = kind == platform;
  if (kind == for_accessors) loader.accessed = &loader_of(class_loader->get(loader_parent));
  class_loader->set(loader_address, reinterpret_cast<int64_t>(&loader));
  return loader;
}

Ref* Loader::keep(Object* value) { return &kept.emplace_front(gc::ref_of(value)); }

std::vector<const Class*> with_subtypes(const std::vector<const Class*>& classes) {
  if (std::ranges::none_of(classes, &Class::has_subtypes)) return classes;
  const std::unordered_set given(classes.begin(), classes.end());
  const auto is_given = [&](const Class* cls) { return given.contains(cls); };
  std::vector<const Class*> found;
  for_each_class([&](const Class& cls) {
    const Class* super = &cls;
    while (super != nullptr && !is_given(super)) super = super->super;
    if (super != nullptr || std::ranges::any_of(cls.all_interfaces, is_given)) found.push_back(&cls);
  });
  return found;
}

}  // namespace peep::vm
