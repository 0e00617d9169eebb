// What classes and loaders hold from outside the heap, by the rules of vm/runtime/classes/unloading.h.
//
// What a permanent class holds is a root. Any other class has a mirror, which stands for it here: its instances hold
// the mirror, and the mirror holds what the class does.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/roots.h"

namespace peep::vm {

// How one object holds another. A value below these is the offset of a slot, in references.
namespace via {
constexpr uint32_t kFrame = 0xf0000000;   // plus a site of UnmountedRoots
constexpr uint32_t kStatic = 0xfffe0000;  // plus the index of the slot in the class's statics
constexpr uint32_t kConstant = 0xffff0000, kMirror = kConstant + 1, kRelatedClass = kConstant + 2,
                   kClass = kConstant + 3, kLoadedClass = kConstant + 4, kModule = kConstant + 5;
}  // namespace via

class ClassEdges {
 public:
  // The target may be null.
  using Visit = std::function<void(Ref target, uint32_t how)>;

  ClassEdges();

  // Whether no collection could unload it now.
  bool is_permanent(const Class& cls) const { return permanent_[cls.id] != 0; }
  // Whether it only keeps such a class loaded.
  bool is_needless(const Root& root) const {
    return root.kind == Root::Kind::running_class && is_permanent(*root.position.method->owner);
  }
  // The mirror that keeps this class loaded; null if it is permanent.
  Ref anchor(uint32_t class_id) const { return anchors_[class_id]; }

  void for_each_edge(const Class& cls, const Visit& visit) const;
  // Those of the class or the loader that the object stands for, if it does and they are not permanent.
  void for_each_edge(Object* object, const Visit& visit) const {
    if (has_edges_[object->class_id] != 0) visit_edges_of(object, visit);
  }

 private:
  void visit_edges_of(Object* object, const Visit& visit) const;

  // By class id.
  std::vector<uint8_t> permanent_, has_edges_;
  std::vector<Ref> anchors_;
};

// The class of a mirror, or null if the object is none.
const Class* mirrored_class(Object* object);

}  // namespace peep::vm
