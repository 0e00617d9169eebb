#include "vm/instruments/subject/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <unordered_set>

#include "vm/instruments/subject/references.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

std::string name_field(const Field& field) { return fmt::format("{}.{}", name_class(*field.owner), field.name); }

std::string bare_thread_name(Object* thread) {
  std::string name = string_text(thread->get(thread_name));
  if (!name.empty() || !library::is_virtual_thread(thread)) return name;
  return fmt::format("VirtualThread[#{}]", thread->get(thread_id));
}

// "" if the value of a field is the object, "[2]" if it is an array that holds it, and otherwise nothing.
std::optional<std::string> step_within(Object* value, Object* object) {
  constexpr int32_t kMostElements = 1000;
  if (stands_for(value, object)) return "";
  if (value == nullptr || !value->cls().is_array() || value->cls().component->is_primitive()) return std::nullopt;
  for (int32_t i = 0; i < std::min(as_array(value)->length, kMostElements); ++i) {
    if (stands_for(as_array(value)->at(i), object)) return fmt::format("[{}]", i);
  }
  return std::nullopt;
}

struct FieldOf {
  const Field* field;
  Object* owner;
};

Object* value_of(const FieldOf& held) {
  return object_at(*reinterpret_cast<Ref*>(Variable::of_field(held.owner, *held.field).address));
}

// The static ones come first. Only the JDK's objects and arrays go by an instance's.
std::vector<FieldOf> subjects_fields(bool with_instances) {
  std::vector<FieldOf> fields;
  const auto add = [&](const Class& cls, Object* owner) {
    for (const Field& field : cls.fields) {
      const bool is_wanted = field.is(acc::kStatic) == (owner == nullptr) && !field.is(acc::kSynthetic);
      Object* value = is_wanted && field.type() == Type::reference ? value_of({&field, owner}) : nullptr;
      if (value != nullptr &&
          (owner == nullptr || !is_users(value->cls()) || landmarks::synchronizer_field(value->cls()) != nullptr))
        fields.push_back({&field, owner});
    }
  };
  std::vector<bool> is_subjects;
  for_each_class([&](const Class& cls) {
    if (!is_subject(cls)) return;
    is_subjects.resize(std::max<size_t>(is_subjects.size(), cls.id + 1));
    is_subjects[cls.id] = true;
    add(cls, nullptr);
  });
  const auto is_listed = [&](const Class* cls) { return cls->id < is_subjects.size() && is_subjects[cls->id]; };
  if (!with_instances) return fields;
  walk_heap(nullptr, [&](Object* object) {
    for (const Class* cls = &object->cls(); is_listed(cls); cls = cls->super) add(*cls, object);
  });
  return fields;
}

// Breadth first, so the nearest field wins.
HoldingField field_around(Object* part, const std::vector<FieldOf>& fields) {
  constexpr size_t kMostObjects = 2'000'000;
  std::deque<std::pair<Object*, const FieldOf*>> waiting;
  std::unordered_set<Object*> seen{nullptr};
  for (const FieldOf& field : fields) {
    if (seen.insert(value_of(field)).second) waiting.emplace_back(value_of(field), &field);
  }
  for (; !waiting.empty() && seen.size() < kMostObjects; waiting.pop_front()) {
    const auto [object, field] = waiting.front();
    if (object == part) return {field->field, field->owner, "", true};
    if (is_users(object->cls()) || leads_everywhere(object)) continue;
    for_each_referent(object, [&, field = field](Object* next) {
      if (seen.insert(next).second) waiting.emplace_back(next, field);
    });
  }
  return {};
}

std::string name_holding_field(const HoldingField& held) {
  if (held.owner == nullptr) return name_field(*held.field) + held.step;
  return fmt::format("{}.{}{}", name_object(held.owner), held.field->name, held.step);
}

std::string name_by_age(Object* object) {
  size_t older = 0;
  walk_heap(nullptr, [&](Object* other) { older += other < object && other->class_id == object->class_id ? 1 : 0; });
  return fmt::format("{}#{}", name_class(object->cls()), older + 1);
}

std::string show_string(Object* string) {
  constexpr size_t kLongest = 40;
  std::string text = string_text(string);
  if (text.size() <= kLongest) return '"' + text + '"';
  size_t end = kLongest;
  while ((text[end] & 0xC0) == 0x80) --end;
  return '"' + text.substr(0, end) + "...\"";
}

std::string show_object(Object* object) {
  if (object == nullptr) return "null";
  if (string_class.is(object->cls())) return show_string(object);
  if (const Type boxed = boxed_type(object); boxed != Type::reference) return show_value(boxed, unbox(object));
  const bool has_own_name = object->cls().is_thread || class_class.is(object->cls()) || landmarks::enum_ordinal(object);
  if (has_own_name) return name_object(object);
  // The field that it is read from would name it after itself.
  return object->cls().is_hidden ? "a lambda" : name_by_age(object);
}

}  // namespace

bool stands_for(Object* candidate, Object* object) {
  if (candidate == nullptr || candidate == object) return candidate != nullptr;
  const Field* sync = landmarks::synchronizer_field(candidate->cls());
  return sync != nullptr && candidate->get<Object*>(sync->offset) == object;
}

HoldingField field_holding(Object* object) {
  const bool is_jdks = !is_users(object->cls());
  const std::vector<FieldOf> fields = subjects_fields(is_jdks);
  for (const FieldOf& field : fields) {
    if (std::optional<std::string> step = step_within(value_of(field), object))
      return {field.field, field.owner, *step};
  }
  return is_jdks ? field_around(object, fields) : HoldingField{};
}

std::string name_object(Object* object) {
  if (object == nullptr) return "null";
  if (class_class.is(object->cls())) return "the class " + class_of_mirror(object).java_name();
  if (object->cls().is_thread && object->get(thread_name) != nullptr) return "the thread " + name_thread_object(object);
  const HoldingField held = field_holding(object);
  if (held.field == nullptr) return name_by_age(object);
  return held.is_inner ? fmt::format("the {} in {}", name_class(object->cls()), name_holding_field(held))
                       : name_holding_field(held);
}

std::string name_whole(Object* object) {
  if (is_users(object->cls())) return name_object(object);
  const HoldingField held = field_holding(object);
  return held.field != nullptr ? name_holding_field(held) : "";
}

std::string name_variable(const Variable& variable) {
  const Field* field = variable.find_field();
  if (variable.object == nullptr) return field != nullptr ? name_field(*field) : "memory outside the heap";
  std::string owner = name_object(variable.object);
  if (variable.object->cls().is_array() && variable) return fmt::format("element {} of {}", variable.index(), owner);
  if (field == nullptr || landmarks::is_atomic_variable(*field->owner)) return owner;
  return name_field(*field) + " of " + owner;
}

std::string show_value(Type type, Slot value) {
  switch (type) {
    case Type::reference:
      return show_object(value.as<Object*>());
    case Type::z:
      return value.as<int32_t>() != 0 ? "true" : "false";
    case Type::j:
      return std::to_string(value.as<int64_t>());
    case Type::f:
      return fmt::format("{}", value.as<float>());
    case Type::d:
      return fmt::format("{}", value.as<double>());
    default:
      return std::to_string(value.as<int32_t>());
  }
}

std::string name_class(Class& cls) {
  const std::string name = cls.source_name();
  return is_users(cls.element()) ? name : name.substr(name.rfind('.') + 1);
}

std::string name_actor(const Actor& actor) {
  return actor.is_virtual ? bare_thread_name(actor.java_object()) : name_of(actor);
}

std::string name_thread_object(Object* thread) { return '"' + bare_thread_name(thread) + '"'; }

}  // namespace peep::vm
