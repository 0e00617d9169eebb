#include "vm/instruments/heap/graph/holder_names.h"

#include <fmt/core.h>

#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/heap/walk/fields.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/jdk/common/layouts.h"

namespace peep::vm {
namespace {

// A map's nodes are nested in it.
bool is_part_of_collection(const Class& cls) {
  const Class* outermost = cls.loader->loaded(std::string_view(cls.name).substr(0, cls.name.find('$')));
  return landmarks::is_collection(cls) || (outermost != nullptr && landmarks::is_collection(*outermost));
}

std::string describe_local(Position position) {
  const int line = position.line();
  return fmt::format("a local of {}.{}{}", stable_name(*position.method->owner), position.method->name,
                     line < 0 ? "" : fmt::format("({}:{})", position.source_file(), line));
}

const char* describe_roots(Root::Kind kind) {
  using enum Root::Kind;
  switch (kind) {
    case thread_object:
      return "threads";
    case jni_local:
    case jni_global:
      return "JNI references";
    case monitor:
      return "monitors";
    default:
      return "the VM's own references";
  }
}

}  // namespace

const Field* field_at(const Class& cls, uint32_t slot, bool is_static) {
  for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
    for (const Field& field : owner->fields) {
      if (field.is(acc::kStatic) == is_static && field.offset == slot * sizeof(Ref)) return &field;
    }
  }
  return nullptr;
}

HolderNames::Id HolderNames::id_of(const std::string& text, bool is_vague) {
  const Id id = names_.number_of(text);
  names_.at(id).value = is_vague;
  return id;
}

HolderNames::FieldName HolderNames::name_field(const Field& field) {
  const Class& owner = *field.owner;
  const bool is_plumbing = field.is(acc::kSynthetic) || (!field.is(acc::kStatic) && is_part_of_collection(owner));
  return {id_of(fmt::format("{}.{}", stable_name(owner), field.name)), !is_plumbing && is_in_focus(owner)};
}

const std::vector<HolderNames::FieldName>& HolderNames::fields_of(uint32_t class_id) {
  std::optional<std::vector<FieldName>>& known = by_class_[class_id];
  if (known) return *known;
  const Class& cls = *class_table[class_id];
  std::vector<FieldName> fields(cls.is_array() ? 0 : cls.instance_size / sizeof(Ref));
  for (const Field* field : instance_fields(cls)) {
    if (field->type() == Type::reference) fields[field->offset / sizeof(Ref)] = name_field(*field);
  }
  return known.emplace(std::move(fields));
}

HolderNames::Id HolderNames::of_root(uint32_t node) {
  const GraphRoot& root = graph_.roots[graph_.nodes[node].how];
  if (root.owner == nullptr) {
    return root.named.kind == Root::Kind::local ? id_of(describe_local(root.named.position))
                                                : id_of(describe_roots(root.named.kind), true);
  }
  if (root.how < via::kConstant) return name_field(*field_at(*root.owner, root.how - via::kStatic, true)).name;
  return id_of(root.how == via::kConstant ? "constants" : "loaded classes");
}

HolderNames::Id HolderNames::of_field(uint32_t node, Id outer) {
  const uint32_t parent = graph_.nodes[node].parent, how = graph_.nodes[node].how;
  FieldName field;
  if (how < via::kFrame) {
    const std::vector<FieldName>& fields = fields_of(graph_.nodes[parent].class_id);
    if (how < fields.size()) field = fields[how];
  } else if (how >= via::kStatic && how < via::kConstant) {
    field = name_field(*field_at(*mirrored_class(graph_.object(parent)), how - via::kStatic, true));
  }
  return field.is_programs || (field.name != kNone && is_vague(outer)) ? field.name : kNone;
}

}  // namespace peep::vm
