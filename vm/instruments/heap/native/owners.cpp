#include "vm/instruments/heap/native/owners.h"

#include <algorithm>

#include "vm/instruments/heap/walk/fields.h"
#include "vm/jdk/common/layouts.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/java_model.h"

namespace peep::vm {

BlockOwners::BlockOwners() : by_class_(class_id_limit()) {
  for (const auto& [address, block] : off_heap_blocks()) {
    claims_.try_emplace(block.handle, false, Ref::null);
    lowest_ = std::min(lowest_, block.handle);
    highest_ = std::max(highest_, block.handle);
  }
}

const BlockOwners::Fields& BlockOwners::fields_of(const Class& cls) {
  std::optional<Fields>& known = by_class_[cls.id];
  if (known) return *known;
  Fields fields{.buffer_owners = landmarks::buffer_owner_fields(cls)};
  for (const Field* field : instance_fields(cls)) {
    if (!field->is_injected && field->type() == Type::j) fields.longs.push_back(field->offset);
  }
  fields.matter = !fields.longs.empty() || cls.strength == gc::Strength::phantom;
  return known.emplace(std::move(fields));
}

void BlockOwners::examine(Object* object) {
  const Ref self = gc::ref_of(object);
  const auto is_set = [&](const Field* field) { return object->get<Object*>(field->offset) != nullptr; };
  if (std::ranges::none_of(fields_of(object->cls()).buffer_owners, is_set)) claim(object, self, false);
  if (shapes[object->class_id].strength != gc::Strength::phantom) return;
  Object* cleanup = landmarks::pending_cleanup(object);
  const Ref referent = *JavaModel::referent_slot(self);
  if (cleanup != nullptr && referent != Ref::null) claim(cleanup, referent, true);
}

void BlockOwners::claim(Object* knowing, Ref owner, bool is_cleaned) {
  for (const uint32_t offset : fields_of(knowing->cls()).longs) {
    const auto value = knowing->get<uintptr_t>(offset);
    const auto found = value >= lowest_ && value <= highest_ ? claims_.find(value) : claims_.end();
    if (found != claims_.end()) found->second = std::max(found->second, {is_cleaned, owner});
  }
}

}  // namespace peep::vm
