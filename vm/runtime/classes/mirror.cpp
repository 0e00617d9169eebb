#include "vm/runtime/classes/mirror.h"

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {

Object* create_mirror(Class& cls) {
  const Linkage linkage;
  if (cls.is_array()) mirror_of(*cls.component);
  Object* mirror = new_object(*class_class);
  mirror->set(mirror_class_id, static_cast<int32_t>(cls.id));
  mirror->set(mirror_loader, cls.loader->object());
  mirror->set(mirror_module, module_object_of(cls));
  if (cls.is_array()) mirror->set(mirror_component, mirror_of(*cls.component));
  library::complete_mirror(mirror, cls);
  cls.set_root(&cls.mirror, mirror);
  return mirror;
}

}  // namespace peep::vm
