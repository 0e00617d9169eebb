#include "vm/instruments/heap/walk/class_edges.h"

#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/library.h"

namespace peep::vm {

ClassEdges::ClassEdges() : permanent_(class_id_limit()), has_edges_(class_id_limit()), anchors_(class_id_limit()) {
  const auto keep_hidden_classes = [&](const Loader& loader) {
    for (const Class* cls : loader.strong_hidden_classes) permanent_[cls->id] = loader.is_permanent ? 1 : 0;
  };
  keep_hidden_classes(boot_loader());
  for (const auto& loader : loaders()) keep_hidden_classes(*loader);
  for_each_class([&](Class& cls) {
    const Class& element = cls.element();
    if (is_permanent(element) || element.is_primitive() || element.state == Class::State::defining ||
        (element.loader->is_permanent && !element.is_hidden)) {
      permanent_[cls.id] = 1;
    } else {
      anchors_[cls.id] = element.mirror;
    }
    has_edges_[cls.id] = &cls == &*class_class || cls.is_subtype_of(*class_loader_class) ? 1 : 0;
  });
}

void ClassEdges::for_each_edge(const Class& cls, const Visit& visit) const {
  const auto* statics = reinterpret_cast<const Ref*>(cls.statics.data());
  for (uint32_t i = 0; i < cls.static_reference_count; ++i) visit(statics[i], via::kStatic + i);
  cls.for_each_constant([&](Ref constant) { visit(constant, via::kConstant); });
  for (const Class* array = &cls; array != nullptr; array = array->array_class) visit(array->mirror, via::kMirror);
  for (const Class* other : {cls.super, cls.nest_host}) {
    if (other != nullptr) visit(anchor(other->id), via::kRelatedClass);
  }
  for (const Class* interface : cls.interfaces) visit(anchor(interface->id), via::kRelatedClass);
}

void ClassEdges::visit_edges_of(Object* object, const Visit& visit) const {
  if (&object->cls() == &*class_class) {
    const Class* cls = mirrored_class(object);
    if (cls != nullptr && !is_permanent(*cls)) for_each_edge(*cls, visit);
  } else if (const Loader* loader = existing_loader_of(object)) {
    for (const auto& [name, cls] : loader->classes) visit(anchor(cls->id), via::kLoadedClass);
    for (const Class* cls : loader->strong_hidden_classes) visit(anchor(cls->id), via::kLoadedClass);
    for (const Ref kept : loader->kept) visit(kept, via::kModule);
  }
}

const Class* mirrored_class(Object* object) {
  return &object->cls() == &*class_class ? class_table[object->get(mirror_class_id)] : nullptr;
}

}  // namespace peep::vm
