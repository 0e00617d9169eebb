#include "vm/runtime/classes/layout.h"

#include <algorithm>
#include <utility>

#include "vm/classfile/names.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr unsigned kFieldSizes[] = {8, 4, 2, 1};

// Largest first, each in the first gap that fits, the superclasses' gaps included. That gives HotSpot's sizes.
void place_instance_fields(Class& cls) {
  std::vector<uint8_t> used(sizeof(Object), 1);
  const auto occupy = [&](const Field& field) {
    const unsigned size = size_of(field.type());
    used.resize(std::max<size_t>(used.size(), (field.offset + size + 7) & ~7U));
    std::fill_n(used.begin() + field.offset, size, 1);
  };
  for (const Class* super = cls.super; super != nullptr; super = super->super) {
    for (const Field& field : super->fields) {
      if (!field.is(acc::kStatic)) occupy(field);
    }
  }

  if (cls.super != nullptr) cls.reference_offsets = cls.super->reference_offsets;
  for (const unsigned size : kFieldSizes) {
    uint32_t offset = sizeof(Object);
    for (Field& field : cls.fields) {
      if (field.is(acc::kStatic) || size_of(field.type()) != size) continue;
      while (offset < used.size() && std::count(&used[offset], &used[offset] + size, 1) != 0) offset += size;
      field.offset = offset;
      occupy(field);
      if (field.type() == Type::reference) cls.reference_offsets.push_back(offset);
    }
  }
  std::ranges::sort(cls.reference_offsets);
  cls.instance_size = used.size();
}

void place_static_fields(Class& cls) {
  uint32_t end = 0;
  const auto place_all = [&](bool references) {
    for (Field& field : cls.fields) {
      if (!field.is(acc::kStatic) || (field.type() == Type::reference) != references) continue;
      const unsigned size = size_of(field.type());
      field.offset = (end + size - 1) & ~(size - 1);
      end = field.offset + size;
    }
  };
  place_all(true);
  cls.static_reference_count = end / sizeof(Ref);
  place_all(false);
  cls.statics.resize((end + 7) / 8);
}

Field make_injected_field(Class& cls, const Expectation& injected) {
  const bool is_reference = type_of(injected.descriptor) == Type::reference;
  return {
      {injected.name, is_reference ? names::kObjectDescriptor : injected.descriptor, {}, acc::kPrivate}, &cls, 0, true};
}

void note_special_kinds(Class& cls) {
  if (cls.super == nullptr) return;
  cls.is_thread = cls.super->is_thread;
  cls.is_continuation = cls.super->is_continuation;
  cls.strength = cls.super->strength;
  cls.has_finalizer = cls.super->has_finalizer;
  const Method* finalizer = library::declared_finalizer(cls);
  if (finalizer != nullptr && options().finalization) {
    cls.has_finalizer = finalizer->is(acc::kNative | acc::kAbstract) || finalizer->code_attribute().bytecode.size() > 1;
  }
  if (!cls.loader->is_boot()) return;
  cls.is_thread |= thread_class.is(cls);
  cls.is_continuation |= library::is_continuation_class(cls);
  if (cls.strength == gc::Strength::none) cls.strength = library::strength_of(cls);
}

}  // namespace

void set_supertypes(Class& cls, Class* super, std::vector<Class*> interfaces) {
  cls.super = super;
  cls.interfaces = std::move(interfaces);
  if (super != nullptr) {
    super->has_subtypes = true;
    cls.depth = super->depth + 1;
    std::ranges::copy(super->display, cls.display);
    cls.all_interfaces = super->all_interfaces;
  }
  if (cls.depth < Class::kDisplayDepth) cls.display[cls.depth] = &cls;

  const auto add = [&](Class* interface) {
    if (std::ranges::find(cls.all_interfaces, interface) == cls.all_interfaces.end()) {
      cls.all_interfaces.push_back(interface);
    }
  };
  for (Class* interface : cls.interfaces) {
    interface->has_subtypes = true;
    add(interface);
    std::ranges::for_each(interface->all_interfaces, add);
  }
}

Method make_method(Class& owner, const MemberInfo& info) {
  static uint32_t methods_made = 0;
  Method method;
  static_cast<MemberInfo&>(method) = info;
  method.owner = &owner;
  method.selector = ++methods_made * 0x9E3779B1U;  // odd, so selectors scatter and stay distinct
  method.argument_count = parameter_count(info.descriptor) + (method.is(acc::kStatic) ? 0 : 1);
  method.result = type_of(return_descriptor(info.descriptor));
  method.reset_entry();
  return method;
}

void lay_out_members(Class& cls) {
  cls.methods.reserve(cls.file().methods.size());
  for (const MemberInfo& info : std::exchange(cls.version->file.methods, {}))
    cls.methods.push_back(make_method(cls, info));

  cls.fields.reserve(cls.file().fields.size());
  for (const MemberInfo& info : std::exchange(cls.version->file.fields, {})) cls.fields.push_back({info, &cls});
  for (const Expectation* injected : library::injected_fields()) {
    if (cls.loader->is_boot() && cls.name == injected->owner) cls.fields.push_back(make_injected_field(cls, *injected));
  }
  place_instance_fields(cls);
  place_static_fields(cls);
  note_special_kinds(cls);
}

}  // namespace peep::vm
