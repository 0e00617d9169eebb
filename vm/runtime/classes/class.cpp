#include "vm/runtime/classes/class.h"

#include <algorithm>

#include "vm/runtime/engine.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

template <class Member>
Member* find_member(std::vector<Member>& members, std::string_view name, std::string_view descriptor) {
  for (Member& member : members) {
    if (member.name == name && (descriptor.empty() || member.descriptor == descriptor)) return &member;
  }
  return nullptr;
}

}  // namespace

bool Method::is_hidden() const {
  if (hidden_ < 0) {
    const bool is_linker = library::linker_of(*owner, name) != library::Linker::none;
    hidden_ = owner->is_hidden || is_linker || library::is_marked_hidden(*this) ? 1 : 0;
  }
  return hidden_ != 0;
}

Body& Method::current_body() {
  if (body == nullptr) body = &owner->version->bodies.emplace_front(*this, *owner->version);
  return *body;
}

CodeAttribute Method::code_attribute() const { return CodeAttribute(attributes.find(owner->pool(), "Code").value()); }

bool Method::is_marked_for_inlining() const {
  if (marked_for_inlining_ < 0) marked_for_inlining_ = library::is_marked_for_inlining(*this) ? 1 : 0;
  return marked_for_inlining_ != 0;
}

void Method::reset_entry() {
  entry = engine::first_call_entry();
  frame_slots = argument_count;
}

void Method::adopt(const MemberInfo& info) {
  flags = info.flags;
  attributes = info.attributes;
  hidden_ = marked_for_inlining_ = -1;
}

std::string Method::source_name() const { return method_source_name(owner->java_name(), name, descriptor); }

std::string Class::java_name() const {
  std::string result = dotted(name);
  if (const_cast<Class*>(this)->element().is_hidden) result[result.rfind('+')] = '/';
  return result;
}

std::string Class::source_name() const { return is_array() ? component->source_name() + "[]" : java_name(); }

std::string Class::descriptor() const {
  if (is_primitive()) return {static_cast<char>(type)};
  return is_array() ? name : "L" + name + ";";
}

std::string_view Class::package() const {
  if (is_array()) return component->package();
  const size_t slash = name.rfind('/');
  return std::string_view(name).substr(0, slash == std::string::npos ? 0 : slash);
}

const ClassVersion* Class::version_numbered(uint16_t number) const {
  if (version->number == number) return version.get();
  const auto found = std::ranges::find(old_versions, number, &ClassVersion::number);
  return found != old_versions.end() ? found->get() : nullptr;
}

Class& Class::element() { return is_array() ? component->element() : *this; }

bool Class::is_distant_subtype_of(const Class& other) const {
  if (this == &other) return true;
  if (other.is_interface()) return std::ranges::find(all_interfaces, &other) != all_interfaces.end();
  if (other.is_array()) return is_array() && component->is_subtype_of(*other.component);
  if (other.depth < kDisplayDepth) return false;
  const Class* ancestor = this;
  while (ancestor->depth > other.depth) ancestor = ancestor->super;
  return ancestor == &other;
}

Field* Class::declared_field(std::string_view field_name, std::string_view field_descriptor) {
  return find_member(fields, field_name, field_descriptor);
}

Method* Class::declared_method(std::string_view method_name, std::string_view method_descriptor) {
  return find_member(methods, method_name, method_descriptor);
}

}  // namespace peep::vm
