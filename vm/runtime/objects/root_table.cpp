#include "vm/runtime/objects/root_table.h"

namespace peep::vm {

Ref* RootTable::add(Object* object) {
  assert(is_plausible(object));
  if (free_.empty()) free_.push_back(&entries_.emplace_back());
  Entry* entry = free_.back();
  free_.pop_back();
  entry->ref = gc::ref_of(object);
  if (!entry->listed_young) young_.push_back(entry);
  entry->listed_young = true;
  return &entry->ref;
}

void RootTable::remove(Ref* slot) {
  *slot = Ref::null;
  free_.push_back(reinterpret_cast<Entry*>(slot));
}

void RootTable::forget_old(Ref first_young) {
  std::erase_if(young_, [&](Entry* entry) {
    entry->listed_young = entry->ref >= first_young;
    return !entry->listed_young;
  });
}

RootTable& strong_roots() {
  static RootTable& table = *new RootTable;
  return table;
}

RootTable& jni_global_roots() {
  static RootTable& table = *new RootTable;
  return table;
}

RootTable& weak_roots() {
  static RootTable& table = *new RootTable;
  return table;
}

}  // namespace peep::vm
