#include "vm/instruments/subject/references.h"

#include <vector>

#include "vm/runtime/library.h"

namespace peep::vm {

void for_each_referent(Object* object, const std::function<void(Object*)>& visit) {
  const Class& cls = object->cls();
  const auto offer = [&](Object* next) {
    if (next != nullptr) visit(next);
  };
  if (!cls.is_array()) {
    for (const uint32_t offset : cls.reference_offsets) offer(object->get<Object*>(offset));
  } else if (!cls.component->is_primitive()) {
    for (int32_t i = 0; i < as_array(object)->length; ++i) offer(as_array(object)->at(i));
  }
}

bool leads_everywhere(Object* object) {
  return object->cls().is_thread || class_class.is(object->cls()) || is_instance(object, *class_loader_class);
}

bool BehindFinals::visit_from(Object* object, const std::function<void(Object*)>& visit, size_t most) {
  std::vector<Object*> waiting;
  const auto reach = [&](Object* next) {
    if (next != nullptr && seen_.insert(next).second && !leads_everywhere(next)) waiting.push_back(next);
  };
  for (const Class* cls = &object->cls(); cls != nullptr; cls = cls->super) {
    for (const Field& field : cls->fields) {
      if (field.is(acc::kFinal) && !field.is(acc::kStatic) && field.type() == Type::reference) {
        reach(object->get<Object*>(field.offset));
      }
    }
  }
  while (!waiting.empty() && seen_.size() <= most) {
    Object* next = waiting.back();
    waiting.pop_back();
    visit(next);
    for_each_referent(next, reach);
  }
  return waiting.empty();
}

}  // namespace peep::vm
