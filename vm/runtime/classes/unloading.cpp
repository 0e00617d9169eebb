#include "vm/runtime/classes/unloading.h"

#include <algorithm>

#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/old_code.h"
#include "vm/runtime/classes/package_access.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/counters.h"
#include "vm/runtime/process/log.h"

namespace peep::vm {
namespace {

bool is_mirror_or_loader(const Class& cls) { return &cls == &*class_class || cls.is_subtype_of(*class_loader_class); }

constexpr size_t kLeastClassBytesToCollect = 8 * gc::kMiB;

// About what the VM's records take. The program sees the sums and they decide when it collects, so they must not follow
// the compiler's layout.
constexpr size_t kBytesPerClass = 768, kBytesPerMethod = 112, kBytesPerField = 64;

size_t defined_bytes = 0;
size_t unloadable_bytes = 0;
size_t unloadable_limit = kLeastClassBytesToCollect;

size_t file_size(const Class& cls) { return cls.first_version().file.bytes.size(); }

size_t defined_size(const Class& cls) {
  if (file_size(cls) == 0) return 0;
  return kBytesPerClass + file_size(cls) + cls.fields.size() * kBytesPerField + cls.methods.size() * kBytesPerMethod;
}

// An estimate, with room for the translated code.
size_t unloadable_size(const Class& cls) {
  if (cls.is_array() || (cls.loader->is_permanent && !cls.is_hidden)) return 0;
  return kBytesPerClass + cls.methods.size() * kBytesPerMethod + 3 * file_size(cls);
}

void complete_blueprints_with_copies_of(const Body& dying) {
  for (const Body* inliner : dying.inliners()) {
    if (!inliner->version.owner.is_marked) continue;
    inliner->for_each_code([](const Code& code) {
      if (code.blueprint != nullptr) engine::complete_blueprint(code);
    });
  }
}

class Marker {
 public:
  explicit Marker(std::vector<Ref*>& roots) : roots_(roots) {}

  void reach(Class* cls) {
    if (cls == nullptr || cls->is_marked) return;
    cls->is_marked = true;
    unscanned_.push_back(cls);
  }

  void reach(Loader& loader) {
    if (loader.is_marked) return;
    loader.is_marked = true;
    for (Ref& kept : loader.kept) roots_.push_back(&kept);
    for (const auto& [name, cls] : loader.classes) reach(cls);
    for (Class* cls : loader.strong_hidden_classes) reach(cls);
  }

  void finish() {
    while (!unscanned_.empty()) {
      Class& cls = *unscanned_.back();
      unscanned_.pop_back();
      shapes[cls.id].leads_to_metadata = is_mirror_or_loader(cls) || cls.is_continuation;
      for_each_root_of(cls, [&](Ref* slot) { roots_.push_back(slot); });
      reach(*cls.loader);
      for (Class* other : {cls.super, cls.component, cls.array_class, cls.nest_host}) reach(other);
      for (Class* interface : cls.interfaces) reach(interface);
    }
  }

 private:
  std::vector<Ref*>& roots_;
  std::vector<Class*> unscanned_;
};

}  // namespace

void begin_marking_classes(std::vector<Ref*>& roots) {
  boot_loader().is_marked = false;
  for (const auto& loader : loaders()) loader->is_marked = false;
  Marker marker(roots);
  for_each_class([&](Class& cls) {
    cls.is_marked = false;
    shapes[cls.id].leads_to_metadata = true;
    if (cls.is_primitive() || cls.state == Class::State::defining) marker.reach(&cls);
  });
  marker.reach(boot_loader());
  marker.finish();
}

void mark_class(Class& cls, std::vector<Ref*>& roots) {
  if (cls.is_marked) return;
  Marker marker(roots);
  marker.reach(&cls);
  marker.finish();
}

void mark_metadata_of(Object* object, std::vector<Ref*>& roots) {
  Marker marker(roots);
  Class& cls = object->cls();
  marker.reach(&cls);
  if (&cls == &*class_class) {
    marker.reach(&class_of_mirror(object));
  } else if (cls.is_subtype_of(*class_loader_class)) {
    if (Loader* loader = existing_loader_of(object)) marker.reach(*loader);
  }
  marker.finish();
}

void unload_unmarked_classes() {
  std::vector<Class*> dead;
  for_each_class([&](Class& cls) {
    if (cls.is_marked) return;
    dead.push_back(&cls);
    forget_old_code_of(cls);
    cls.for_each_body(complete_blueprints_with_copies_of);
    defined_bytes -= defined_size(cls);
    unloadable_bytes -= unloadable_size(cls);
    if (cls.is_array()) return;
    ++counters.classes_unloaded;
    PEEP_LOG(class_, "unloaded {}", cls.java_name());
  });
  drop_constraints([](const Loader& loader) { return !loader.is_marked; },
                   [](const Class& cls) { return !cls.is_marked; });
  std::erase_if(loaders(), [](const std::unique_ptr<Loader>& loader) {
    if (!loader->is_marked) weak_roots().remove(loader->object_slot);
    return !loader->is_marked;
  });
  if (!dead.empty()) {
    forget_unmarked_users();
    events::classes_unloading(dead);
  }
  for (Class* cls : dead) unregister_class(*cls);
  if (!dead.empty()) engine::clear_caches();
  unloadable_limit = unloadable_bytes + std::max(unloadable_bytes, kLeastClassBytesToCollect);
}

void collect_if_classes_have_grown() {
  if (unloadable_bytes > unloadable_limit && heap_tuning().lock_count == 0)
    collect(gc::Collection::full, gc_cause::kClasses);
}

void note_defined(const Class& cls) {
  defined_bytes += defined_size(cls);
  unloadable_bytes += unloadable_size(cls);
}

size_t defined_class_bytes() { return defined_bytes; }

}  // namespace peep::vm
