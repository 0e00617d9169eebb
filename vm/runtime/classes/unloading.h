// Which classes are alive, and freeing those that are not.
//
// A class lives while an instance, its mirror or a frame of one of its methods does, or a live class or loader
// refers to it. A live loader keeps all its classes but the weak hidden ones. Only full collections ask.
#pragma once

#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

// Each of these adds the roots of the classes and loaders that it newly finds alive.
void begin_marking_classes(std::vector<Ref*>& roots);
void mark_class(Class& cls, std::vector<Ref*>& roots);
void mark_metadata_of(Object* object, std::vector<Ref*>& roots);

void unload_unmarked_classes();

// Classes take little of the Java heap, so a program that only generates them might never cause a full collection.
// This makes one whenever the memory of those that can be unloaded has doubled.
void collect_if_classes_have_grown();
void note_defined(const Class& cls);
// The files of all live classes, and the VM's records of them.
size_t defined_class_bytes();

template <class Visit>
void for_each_root_of(Class& cls, Visit&& visit) {
  visit(&cls.mirror);
  for (uint32_t i = 0; i < cls.static_reference_count; ++i) visit(reinterpret_cast<Ref*>(cls.statics.data()) + i);
  cls.for_each_constant([&](Ref& constant) { visit(&constant); });
}

}  // namespace peep::vm
